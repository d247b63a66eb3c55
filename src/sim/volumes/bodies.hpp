// The scene's objects as the solver's shapes.
#pragma once

#include <array>
#include <map>

#include "sim/volumes/box.hpp"

namespace pfx {

/// A shape of this half extent in a frame, which is seen from the cells.
GasShape gas_shape(const VolumeBox& box, GasShape::Kind kind, const Transform& frame,
                   const Vec3& half);

/// Of any object but a model.
GasShape shape_of(const VolumeBox& box, const Instance<Object>& object, double time);

/// Points, in cells, of which no two share a cube of that width. Those far outside a box are left
/// out.
class PointCloud {
 public:
  PointCloud(const VolumeBox& box, double spacing) : box_(box), spacing_(spacing) {}

  void add(Vec3 point);
  /// Covers the surface of a model.
  void add(const Instance<Object>& model, double time);
  [[nodiscard]] std::vector<Vec3> points() const;

 private:
  void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, int splits_left);

  const VolumeBox& box_;
  double spacing_;
  std::map<std::array<int, 3>, Vec3> points_;
};

/// Those that the volume names, or else all that it should flow around.
std::vector<const Instance<Object>*> find_obstacles(const VolumeBox& box);

void add_obstacle(const VolumeBox& box, const Instance<Object>& object, double time,
                  GasInput& input);

}  // namespace pfx
