#include "world/transform.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "base/math.hpp"

namespace pfx {
namespace {

/// Counter-clockwise about the axis numbered 0, 1 or 2.
glm::dmat3 axis_rotation(int axis, double degrees) {
  const auto [sin, cos] = portable::sin_cos_turns(static_cast<float>(std::fmod(degrees / 360, 1)));
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  glm::dmat3 rotation(1);
  rotation[u][u] = cos;
  rotation[u][v] = sin;
  rotation[v][u] = -sin;
  rotation[v][v] = cos;
  return rotation;
}

}  // namespace

Vec3 MovingFrame::velocity(const Vec3& point) const {
  const Vec3 middle = soon.point(point);
  const Vec3 first = middle - now.point(point);
  const Vec3 second = later.point(point) - middle;
  return (glm::length(first) > 8 * glm::length(second) ? second : first) / kProbe;
}

Transform inverse(const Transform& transform) {
  Transform result{Vec3(0), glm::transpose(transform.rotation),
                   transform.scale == 0 ? 0 : 1 / transform.scale};
  result.position = -result.vector(transform.position);
  return result;
}

glm::dmat3 euler_rotation(const Vec3& degrees) {
  if (degrees == Vec3(0)) {
    return glm::dmat3(1);
  }
  return axis_rotation(2, degrees.z) * axis_rotation(1, degrees.y) * axis_rotation(0, degrees.x);
}

glm::dmat3 rotation_from_y(const Vec3& direction) {
  const auto [x, y, z] = std::tuple(direction.x, direction.y, direction.z);
  const double sideways = x * x + z * z;
  if (sideways < 1e-24) {
    // Straight down is half a turn about Z, which keeps a flat effect in its plane.
    return y > 0 ? glm::dmat3(1) : glm::dmat3(-1, 0, 0, 0, -1, 0, 0, 0, 1);
  }
  const double k = (1 - y) / sideways;
  return {Vec3(1 - k * x * x, -x, -k * x * z), direction, Vec3(-k * x * z, -z, 1 - k * z * z)};
}

double twist_about_z(const glm::dmat3& rotation) {
  const glm::dmat3& r = rotation;
  return portable::atan2(r[0].y - r[1].x, r[0].x + r[1].y) * 180 / portable::kPi;
}

Vec3 unit_or(const Vec3& v, const Vec3& fallback) {
  const double length = glm::length(v);
  return length > 1e-30 && std::isfinite(length) ? v / length : fallback;
}

}  // namespace pfx
