#pragma once

#include <optional>
#include <vector>

#include "base/file.hpp"

namespace pfx {

enum class YAxis { up, down };

/// What an effect file does not say.
struct ImportOptions {
  /// Images, which replace the effect's own; or folders and JSON atlases to find those in.
  std::vector<fs::path> textures;
  std::optional<YAxis> y_axis;      ///< where the file's +Y points; by default as in its runtime
  std::optional<std::string> clip;  ///< a Godot animation to play, instead of the autoplay one
  bool engine_effects = false;      ///< engines' effects count in a folder, even beside YAML scenes
};

struct TextureFile {
  std::string name;   ///< with no folder
  std::string bytes;  ///< a PNG, or a glTF model
};

}  // namespace pfx
