// Forces that are the same everywhere.
#include <algorithm>
#include <glm/geometric.hpp>

#include "sim/forces/force.hpp"

namespace pfx {

void accelerate(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    batch.acceleration[i] += force.direction_for(batch, i) * strength[i];
  }
}

void blow(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  const auto drag = static_cast<float>(force.spec->drag);
  for (size_t i = 0; i < batch.count; ++i) {
    batch.acceleration[i] += force.direction_for(batch, i) * (strength[i] * drag);
    batch.drag[i] += drag;
  }
}

void drift(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const glm::vec3 velocity = force.direction_for(batch, i) * strength[i];
    batch.position[i] += velocity * batch.dt[i];
    batch.carried[i] += velocity;
  }
}

void limit_speed(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const float limit = std::max(strength[i], 0.0F) * force.scale_for(batch, i);
    if (const float speed = glm::length(batch.velocity[i]); speed > limit) {
      batch.velocity[i] *= limit / speed;
      if (const float before = glm::length(batch.old_velocity[i]);
          before > limit && batch.is_first_step(i)) {
        batch.old_velocity[i] *= limit / before;  // collisions and children start from it
      }
      const glm::vec3 start = batch.old_position[i] + batch.carried[i] * batch.dt[i];
      const float furthest = limit * batch.dt[i] * std::abs(batch.pace[i]);
      if (const float moved = glm::distance(start, batch.position[i]); moved > furthest) {
        batch.position[i] = start + (batch.position[i] - start) * (furthest / moved);
      }
    }
  }
}

}  // namespace pfx
