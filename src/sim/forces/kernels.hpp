#pragma once

#include "sim/forces/force.hpp"

namespace pfx {

/// `strength` is each particle's own, times `strength_over_life`.
using ForceKernel = void(const ActiveForce& force, const PerBatch<float>& strength, Batch& batch);

// uniform.cpp
ForceKernel accelerate, blow, drift, limit_speed;
// central.cpp
ForceKernel attract, kill_at_centre, push_outward, push_around, whirl;
// turning.cpp
ForceKernel orbit, steer, veer;
// turbulence.cpp
ForceKernel stir;
std::vector<Wave> make_waves(const Instance<Force>& force, bool two_dimensional, double period);

}  // namespace pfx
