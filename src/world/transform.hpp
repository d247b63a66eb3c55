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

/// For velocities, in seconds. Shorter would magnify the single-precision error of rotations.
constexpr double kProbe = 1.0 / 2048;

/// A frame at one time, and one and two probes later.
struct MovingFrame {
  Transform now, soon, later;

  /// Of a point that is fixed in it. A jump, at a `step` key or where a loop wraps, is no speed.
  [[nodiscard]] Vec3 velocity(const Vec3& point) const;
};

/// A scale of 0 is left at 0.
Transform inverse(const Transform& transform);

/// Turns about X, then Y, then Z.
glm::dmat3 euler_rotation(const Vec3& degrees);

/// The shortest turn that takes +Y to a unit vector.
glm::dmat3 rotation_from_y(const Vec3& direction);

/// By how many degrees a rotation turns about Z, whatever else it does.
double twist_about_z(const glm::dmat3& rotation);

/// The unit vector along v, or the fallback if v has no length.
Vec3 unit_or(const Vec3& v, const Vec3& fallback);

}  // namespace pfx
