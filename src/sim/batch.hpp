// The unit that kernels work on: a few hundred neighbouring particles over one step.
#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "sim/pool.hpp"

namespace pfx {

/// A tick, or the first part of one when a time between ticks is sampled.
struct Step {
  double from = 0;
  double to = 0;
  int64_t tick = 0;  ///< its number within the loop's period, for random draws
  double tick_length = 0;

  [[nodiscard]] double middle() const { return (from + to) / 2; }
};

/// Small enough for all its arrays to stay in the first-level cache.
constexpr size_t kBatchSize = 256;

template <class T>
using PerBatch = std::array<T, kBatchSize>;

struct Batch {
  Batch(Pool& all, size_t first_index, size_t size)
      : pool(all),
        first(first_index),
        count(size),
        key(&all.key[first]),
        birth(&all.birth[first]),
        life(&all.life[first]),
        death(&all.death[first]),
        position(&all.position[first]),
        velocity(&all.velocity[first]) {}

  Pool& pool;
  size_t first;
  size_t count;

  // The batch's part of the pool.
  const uint64_t* key;
  const double* birth;
  const float* life;
  double* death;
  glm::vec3* position;
  glm::vec3* velocity;

  // Each particle's part of the step: less than all of it for the newborn and the dying.
  PerBatch<bool> began_alive;
  PerBatch<double> start;
  PerBatch<float> dt{};
  PerBatch<float> age;  ///< as a share of its life, in the middle of that part
  PerBatch<glm::vec3> old_position;
  PerBatch<glm::vec3> old_velocity;

  /// Forces are evaluated here, half a step on, which keeps orbits from gaining energy.
  PerBatch<glm::vec3> midpoint;
  PerBatch<glm::vec3> acceleration;
  PerBatch<float> drag{};
  PerBatch<float> pace;         ///< from `speed_over_life`
  PerBatch<glm::vec3> carried;  ///< the velocity that forces add without inertia
  /// Of that, the part that is this matrix times the paced velocity. Empty unless collisions need
  /// it.
  std::vector<glm::mat3> veer;
  PerBatch<float> sliding;  ///< its speed over what it rests on; negative in the air
  PerBatch<float> churn;    ///< of a liquid: from 0 to 1, how readily it throws spray

  [[nodiscard]] bool is_first_step(size_t i) const { return start[i] == birth[i]; }

  /// dx/dt at the start of its part of the step, as near as the step can tell.
  [[nodiscard]] glm::vec3 launch_velocity(size_t i) const {
    return pool.motion.empty() ? old_velocity[i] : old_velocity[i] * pace[i] + carried[i];
  }

  /// Where a particle was at a time within its part of the step.
  [[nodiscard]] glm::vec3 position_at(size_t i, double time) const {
    const float share = dt[i] > 0 ? static_cast<float>(time - start[i]) / dt[i] : 1;
    return old_position[i] + (position[i] - old_position[i]) * share;
  }

  /// Ends its life at a time within its part of the step.
  void kill(size_t i, double time, const glm::vec3& where) {
    death[i] = time;
    dt[i] = static_cast<float>(time - start[i]);
    position[i] = where;
  }
};

}  // namespace pfx
