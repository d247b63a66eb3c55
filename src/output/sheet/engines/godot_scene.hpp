#pragma once

#include "output/sheet/meta/meta.hpp"

namespace pfx {

/// The parts of NAME.tscn.
struct GodotScene {
  std::string external;   ///< [ext_resource] lines
  std::string resources;  ///< [sub_resource] sections
  std::string root_type;
  std::string root;      ///< the root node's properties
  std::string children;  ///< further [node] sections
  std::vector<MetaFile> files;

  /// Refers to a file beside the scene, as ExtResource(id).
  void link(std::string_view type, const std::string& file, std::string_view id);
  /// Writes one of the program's own scripts or shaders beside the scene, and links it.
  void attach(const MetaJob& job, std::string_view type, const std::string& source,
              std::string_view id);
};

/// The name by which an AnimationPlayer knows an animation.
std::string player_name(std::string name);

/// A quad in 3D that faces the camera, and an AnimationPlayer that sets its frame.
GodotScene make_billboard(const MetaJob& job);

}  // namespace pfx
