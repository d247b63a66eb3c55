// From the engines' matrices to a scene's position, orientation and scale.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "scene/emitter.hpp"

namespace pfx::importers {

/// Stretches, scales evenly, turns, then moves. Shear is left out.
struct Placing {
  Vec3 position{0};
  glm::dmat3 rotation{1};
  double scale = 1;
  Vec3 stretch{1};  ///< one is negative if it mirrors

  [[nodiscard]] bool is_stretched() const;
  [[nodiscard]] double handedness() const { return stretch.x * stretch.y * stretch.z < 0 ? -1 : 1; }
};

/// With `flat`, only X and Y count.
Placing decompose(const glm::dmat4& matrix, bool flat);

glm::dmat4 compose_matrix(const Vec3& position, const glm::dmat3& rotation, const Vec3& scale);
/// From x, y, z and w, of any length.
glm::dmat3 quaternion_rotation(const Color& quaternion);
/// Radians about Z, then X, then Y: the order of both engines.
glm::dmat3 engine_rotation(const Vec3& radians);
/// A scene's degrees about X, Y and Z: of all that give this rotation, the nearest to `before`.
Vec3 euler_degrees(const glm::dmat3& rotation, const Vec3& before = Vec3(0));

/// The placings are evenly spaced over `length` seconds.
void place(Placed& placed, const std::vector<Placing>& placings, double length);

/// Turns a shape, and then stretches it along the emitter's axes as nearly as its own allow.
void turn_and_stretch(Shape& shape, const glm::dmat3& rotation, const Vec3& stretch);

}  // namespace pfx::importers
