#pragma once

#include "gl/program.hpp"
#include "render/mirror.hpp"
#include "render/native/surfaces.hpp"
#include "render/target.hpp"

namespace pfx {

/// The maps of one moment, one below the other, for shaders/shadows.glsl.
struct ShadowMaps {
  std::vector<MapPlan> plans;
  /// They are in one of these, by whether GL or native code drew them. Each is copied for the other
  /// when it asks.
  std::optional<Target> atlas;
  mutable std::optional<Raster> raster;
  /// With the raster, for each light and face: the part of it that was drawn.
  std::vector<std::vector<Rect>> known;
  mutable std::optional<gl::Texture> sent;
  mutable std::vector<int> sent_versions;
  std::vector<int> versions;  ///< of each light's map, which count up as it changes
  mutable Mirror mirror;

  [[nodiscard]] Rect area_of(size_t light, size_t face) const;
  /// Of all of them.
  [[nodiscard]] Size size() const;
  /// The first row of a light's map.
  [[nodiscard]] int top_of(size_t light) const;
  [[nodiscard]] glm::vec4 layout_of(size_t light) const;

  void send_changes() const;
  void apply(const gl::Program& program, const View& view) const;

  /// For points in the space that `to_world` leads from.
  [[nodiscard]] NativeMap native(size_t light, const glm::mat4& to_world) const;
};

}  // namespace pfx
