// Where a light's shadow map looks, and how finely.
#pragma once

#include "render/view.hpp"

namespace pfx {

/// The box around something that casts or takes a shadow.
struct Bulk {
  Bounds3 box;
  glm::mat4 to_world{1};
  bool is_convex = false;  ///< so it cannot shadow itself
};

/// A directional light has one face. A point light has six, along -X, -Y and -Z in one row, and
/// along +X, +Y and +Z in the next.
struct MapPlan {
  /// In texels: the tent that filters a map reads four a side.
  static constexpr float kWidestFilter = 2;

  glm::mat4 from_world{1};  ///< rigid; a directional light looks along its -Z
  bool is_point = false;
  Size face{0};      ///< in texels; 0 if no shadow can be seen
  float zoom = 1;    ///< texels a unit; for a point light, at a distance of 1
  int fineness = 1;  ///< a face is drawn this many times larger a side
  float near = 0;

  [[nodiscard]] Size grid() const { return is_point ? Size(3, 2) : Size(1); }
  [[nodiscard]] Size size() const { return face * grid(); }
  [[nodiscard]] size_t face_count() const { return face.x > 0 ? grid().x * grid().y : 0; }
  /// A face's column and row.
  [[nodiscard]] Size place_of(size_t index) const { return {index % grid().x, index / grid().x}; }
  [[nodiscard]] View view_of(size_t index) const;

  bool operator==(const MapPlan&) const = default;
};

MapPlan plan_map(const LightPose& light, const std::vector<Bulk>& bulks, const View& view);

/// A plane whose own shadow the camera cannot see, so that a point light's map needs it only behind
/// other things; or null.
const Bulk* harmless_ground(const std::vector<Bulk>& bulks, const MapPlan& plan, const View& view);

}  // namespace pfx
