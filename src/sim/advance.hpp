#pragma once

#include "sim/children.hpp"

namespace pfx {

/// Moves an emitter's particles over a step: forces, integration, collisions, trails and events.
class Advancer {
 public:
  Advancer(const Program& program, const Step& step, const SimSettings& settings);

  /// Advances the particles from index `first` on. Those that are `newborn` start at their births.
  /// The result does not depend on the number of threads.
  void run(Pool& pool, size_t first, bool newborn, std::vector<Trigger>& triggers) const;

  /// The two halves of that for one batch, between which come its collisions.
  void fly(Batch& batch, bool newborn) const;
  void land(Batch& batch, bool newborn, const std::vector<Impact>& impacts,
            std::vector<Trigger>& triggers) const;

 private:
  void prepare(Batch& batch, bool newborn) const;
  void roll(Batch& batch) const;
  void note_headings(Batch& batch) const;
  void brake_spins(Batch& batch) const;

  const Program& program_;
  const Step& step_;
  const SimSettings& settings_;
  glm::vec3 gravity_;
  std::vector<ActiveForce> forces_;
  std::vector<Collider> colliders_;
};

/// Brings the newborn, from index `first` on, through the part of their `start_age` that lies
/// before the step. What happens to them there gives no children.
void run_head_start(const Program& program, const Step& step, const SimSettings& settings,
                    Pool& pool, size_t first);

}  // namespace pfx
