// Forces that are the same everywhere.
#include <algorithm>
#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "sim/forces/force.hpp"

namespace pfx {
namespace {

/// Keeps `share` of the velocity, and takes back `lag` seconds of what is lost.
void slow_down(Batch& batch, size_t i, float share, float lag) {
  const glm::vec3 lost = batch.velocity[i] * (1 - share);
  batch.position[i] -= lost * (lag * batch.pace[i]);
  batch.velocity[i] -= lost;
}

void ease_to_limit(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const float limit = std::max(strength[i], 0.0F) * force.scale_for(batch, i);
    const float speed = glm::length(batch.velocity[i]);
    const double decay = *force.spec->rate * batch.dt[i];
    if (speed > limit && decay > 0) {
      const double gone = 1 - portable::exp(-decay);
      const double lag = decay < 0.01 ? 0.5 : 1 / gone - 1 / decay;
      slow_down(batch, i, 1 - static_cast<float>(gone) * (1 - limit / speed),
                static_cast<float>(lag) * batch.dt[i]);
    }
  }
}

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

void thrust(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    if (is_moving(batch.velocity[i]) && batch.dt[i] > 0) {
      const float speed = glm::length(batch.velocity[i]);
      // Backward, it would turn a slow particle round in every step.
      const float push = std::max(strength[i] * force.scale_for(batch, i), -speed / batch.dt[i]);
      batch.acceleration[i] += batch.velocity[i] * (push / speed);
    }
  }
}

void damp(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const float speed = glm::length(batch.velocity[i]);
    const float loss = strength[i] * force.scale_for(batch, i) * batch.dt[i];
    if (loss > 0 && speed > 0) {
      const float moving = std::min(speed / loss, 1.0F);  // the share of the step until it stops
      const glm::vec3 gained = batch.velocity[i] - batch.old_velocity[i];
      slow_down(batch, i, std::max(1 - loss / speed, 0.0F), batch.dt[i] * (1 - moving / 2));
      if (!is_moving(batch.old_velocity[i]) && loss >= glm::length(gained)) {
        batch.position[i] = batch.old_position[i] + batch.carried[i] * batch.dt[i];  // held fast
      }
    }
  }
}

void limit_speed(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  if (force.spec->rate) {
    ease_to_limit(force, strength, batch);
    return;
  }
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

void hold_back(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch) {
  for (size_t i = 0; i < batch.count; ++i) {
    const float limit = std::max(strength[i], 0.0F) * force.scale_for(batch, i);
    const glm::vec3 step = batch.position[i] - batch.old_position[i];
    if (const float moved = glm::length(step); moved > limit * batch.dt[i]) {
      batch.position[i] = batch.old_position[i] + step * (limit * batch.dt[i] / moved);
    }
    const glm::vec3 motion = batch.velocity[i] * batch.pace[i] + batch.carried[i];
    if (const float speed = glm::length(motion); speed > limit) {
      batch.carried[i] -= motion * (1 - limit / speed);
    }
  }
}

}  // namespace

const ForceKernels acceleration_force{.before = accelerate};
const ForceKernels wind_force{.before = blow};
const ForceKernels drift_force{.after = drift, .carries = true};
const ForceKernels speed_limit_force{.after = limit_speed};
const ForceKernels leash_force{.after = hold_back, .carries = true};
const ForceKernels thrust_force{.before = thrust};
const ForceKernels damping_force{.after = damp};

}  // namespace pfx
