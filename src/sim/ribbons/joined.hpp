// Ribbons that keep no state: each is worked out from one moment's particles, or from the world.
#pragma once

#include "sim/program.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// Through the particles that `out` already has.
void add_chain(const Program& program, double time, Particles& out);

void add_sweep(const Program& program, double time, Particles& out);

/// When a sweep or a beam is gone for good: kNever if it stays, and -kNever for any other emitter.
double end_of_ribbon(const Program& program);

}  // namespace pfx
