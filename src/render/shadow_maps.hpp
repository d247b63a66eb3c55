#pragma once

#include "gl/program.hpp"
#include "render/mirror.hpp"
#include "render/native/surfaces.hpp"
#include "render/target.hpp"

namespace pfx {

/// Where a light's map has changed of late.
class MapHistory {
 public:
  void note(const Rect& in_atlas) { recent_[version_++ % recent_.size()] = in_atlas; }
  /// It counts up with each change.
  [[nodiscard]] size_t version() const { return version_; }
  [[nodiscard]] bool has_changed(const Rect& in_atlas, size_t since) const;

 private:
  size_t version_ = 0;
  std::array<Rect, 6> recent_{};
};

/// A light's map as native code keeps it: only the parts that were drawn, close together.
struct PackedMap {
  std::optional<Raster> texels;
  std::vector<MapPiece> known;
};

/// The maps of one moment, one below the other, for shaders/shadows.glsl.
struct ShadowMaps {
  std::vector<MapPlan> plans;
  /// They are in one of these, by whether GL or native code drew them. Each is copied for the other
  /// when it asks.
  std::optional<Target> atlas;
  std::vector<PackedMap> packed;
  mutable std::optional<gl::Texture> sent;
  mutable std::vector<std::optional<size_t>> sent_versions;
  std::vector<MapHistory> histories;  ///< one for each light
  mutable Mirror mirror;

  [[nodiscard]] Rect area_of(size_t light) const;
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
