// The one place where a path becomes a scene's document.
#pragma once

#include "cli/command.hpp"
#include "pipeline/source.hpp"

namespace pfx {

/// The options that say how a file is read.
struct OpenOptions {
  void declare(std::vector<Option>& options);
};

/// Fills in the source's document from its file. Throws an input Error.
void open_scene(SceneSource& source, const OpenOptions& options, Diagnostics& warnings);

}  // namespace pfx
