// Forces that turn a position or a velocity by an exact angle, so that neither grows.
#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/forces/force.hpp"

namespace pfx {
namespace {

/// Rodrigues' formula.
glm::vec3 turn_about(const glm::vec3& axis, const glm::vec3& v, float degrees) {
  const auto [sin, cos] = portable::sin_cos_degrees(degrees);
  return v * cos + glm::cross(axis, v) * sin + axis * (glm::dot(axis, v) * (1 - cos));
}

/// Moves a particle to the curve's distance from the axis.
void hold_radius(const ActiveForce& force, Batch& batch, size_t i) {
  const Salt salt = Salt(force.bound->instance.stream)[1];
  const auto radius_at = [&](float age) {
    // At exactly 0 the particle would forget its angle.
    const double radius = draw(*force.spec->radius_over_life, age, batch.key[i], salt);
    return static_cast<float>(std::max(radius, 1e-3)) * force.scale_for(batch, i);
  };
  const float half_step = batch.life[i] > 0 ? batch.dt[i] / batch.life[i] / 2 : 0;
  const float radius = radius_at(batch.age[i] + half_step);

  const glm::vec3 offset = batch.position[i] - force.centre;
  const glm::vec3 along = force.axis * glm::dot(force.axis, offset);
  glm::vec3 outward = unit_or(offset - along, Vec3(0));
  if (outward == glm::vec3(0)) {
    outward = turn_about(force.axis, rotation_from_y(force.axis)[0],
                         static_cast<float>(360 * uniform(batch.key[i], salt[0])));
  }
  batch.position[i] = force.centre + along + outward * radius;
  const float before = radius_at(batch.age[i] - half_step);
  if (batch.is_first_step(i)) {
    // It is there from birth: no trail, collision or child may see a jump from its shape.
    const glm::vec3 born = batch.old_position[i] - force.centre;
    batch.old_position[i] =
        force.centre + force.axis * glm::dot(force.axis, born) + outward * before;
  }
  if (batch.dt[i] > 0) {
    batch.carried[i] += outward * ((radius - before) / batch.dt[i]);
  }
}

void orbit(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  constexpr auto kRadiansPerDegree = static_cast<float>(portable::kPi / 180);
  for (size_t i = 0; i < batch.count; ++i) {
    if (force.spec->radius_over_life) {
      hold_radius(force, batch, i);
    }
    const glm::vec3 offset =
        turn_about(force.axis, batch.position[i] - force.centre, strength[i] * batch.dt[i]);
    batch.position[i] = force.centre + offset;
    batch.carried[i] += glm::cross(force.axis, offset) * (strength[i] * kRadiansPerDegree);
  }
}

void steer(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const float degrees = strength[i] * batch.dt[i];
    const glm::vec3 halfway = turn_about(force.axis, batch.velocity[i], degrees / 2);
    batch.position[i] += (halfway - batch.velocity[i]) * (batch.dt[i] * batch.pace[i]);
    batch.velocity[i] = turn_about(force.axis, batch.velocity[i], degrees);
  }
}

void veer(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const glm::vec3 velocity = batch.velocity[i] * batch.pace[i];
    const glm::vec3 change = turn_about(force.axis, velocity, strength[i]) - velocity;
    batch.position[i] += change * batch.dt[i];
    batch.carried[i] += change;
    for (int axis = 0; axis < 3 && !batch.veer.empty(); ++axis) {
      const glm::vec3 unit = glm::mat3(1)[axis];
      batch.veer[i][axis] += turn_about(force.axis, unit, strength[i]) - unit;
    }
  }
}

}  // namespace

const ForceKernels orbit_force{.after = orbit, .carries = true};
const ForceKernels steer_force{.after = steer};
const ForceKernels veer_force{.after = veer, .carries = true};

}  // namespace pfx
