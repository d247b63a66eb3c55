#pragma once

#include "importers/options.hpp"
#include "pipeline/source.hpp"

namespace pfx {

/// The scenes that an argument stands for, sorted: a file itself, or the YAML files in and below a
/// folder whose names do not start with '_'. A folder's Godot and Unity effects count if it has no
/// such file, or if the options ask for them. Throws an input Error if it has nothing.
std::vector<SceneFile> find_scenes(const fs::path& argument, const ImportOptions& options);

/// The same by names alone, so with the engines' files that have no particles too.
std::vector<SceneFile> possible_scenes(const fs::path& argument, const ImportOptions& options);

/// The same for other tools' effects, of every kind.
std::vector<SceneFile> find_effects(const fs::path& argument);

/// A note that names the other tools' effects in a folder that are not among its scenes; or empty.
std::string describe_passed_over(const fs::path& argument, const std::vector<SceneFile>& scenes);

}  // namespace pfx
