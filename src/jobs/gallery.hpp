// The shipped scenes and their files, which are compiled into the program.
#pragma once

#include <map>
#include <vector>

#include "base/file.hpp"

namespace pfx {

std::vector<std::string> template_names();

/// The scene's first line, which is a comment.
std::string template_summary(const std::string& name);

/// The contents of the files that make a copy of a template at `scene`. What it needs goes into
/// the folder STEM_assets beside it. Only the paths in the scenes' text are changed.
std::map<fs::path, std::string> copy_template(const std::string& name, const fs::path& scene);

}  // namespace pfx
