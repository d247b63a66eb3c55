#pragma once

#include <glm/mat3x3.hpp>

#include "scene/values.hpp"

namespace pfx {

/// Scales evenly, then turns, then moves.
struct Transform {
  Vec3 position{0};
  glm::dmat3 rotation{1};
  double scale = 1;

  [[nodiscard]] Vec3 vector(const Vec3& v) const { return rotation * v * scale; }
  [[nodiscard]] Vec3 point(const Vec3& p) const { return position + vector(p); }

  Transform operator*(const Transform& child) const {
    return {point(child.position), rotation * child.rotation, scale * child.scale};
  }
};

/// A scale of 0 is left at 0.
Transform inverse(const Transform& transform);

/// Turns about X, then Y, then Z.
glm::dmat3 euler_rotation(const Vec3& degrees);

/// The shortest turn that takes +Y to a unit vector.
glm::dmat3 rotation_from_y(const Vec3& direction);

/// The unit vector along v, or the fallback if v has no length.
Vec3 unit_or(const Vec3& v, const Vec3& fallback);

}  // namespace pfx
