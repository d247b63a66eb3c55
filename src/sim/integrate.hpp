// The exact solution of dv/dt = a - k v over a step in which a and k are constant:
//
//   v' = v e + a f      x' = x + v f + a g      e = exp(-k dt), f = (1 - e) / k, g = (dt - f) / k
//
// Without drag it is the parabola, and no drag is too large for it.
#pragma once

#include "sim/batch.hpp"

namespace pfx {

/// For particles that all have the same acceleration, drag and step.
void integrate_uniform(glm::vec3* position, glm::vec3* velocity, size_t count,
                       const glm::vec3& acceleration, float drag, float dt);

void integrate(Batch& batch);

}  // namespace pfx
