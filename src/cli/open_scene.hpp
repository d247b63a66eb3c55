// The one place where a path becomes a scene's document.
#pragma once

#include "cli/command.hpp"
#include "importers/options.hpp"
#include "pipeline/source.hpp"

namespace pfx {

/// The options that say how another tool's effect is read: --texture and --y-axis.
struct OpenOptions {
  std::vector<std::string> textures;
  Argument y_axis;

  void declare(std::vector<Option>& options);
  [[nodiscard]] ImportOptions import_options() const;
};

/// Fills in the source's document from its file, which is a scene or another tool's effect.
/// Throws an input Error.
void open_scene(SceneSource& source, const OpenOptions& options, Diagnostics& warnings);

}  // namespace pfx
