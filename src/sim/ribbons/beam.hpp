// A beam is a pure function of the time, so it needs no simulation and loops exactly.
#pragma once

#include "sim/program.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// The program is that of the emitter which stands for the beam.
void add_beam(const Program& program, double time, Particles& out);

/// Whether any of it shows.
bool is_on(const World& world, const BeamInstance& beam, double time);

/// In the world: the place at a share of what shows of it, and a direction at right angles to it.
ShapePoint on_beam(const World& world, const BeamInstance& beam, double time, double share,
                   uint64_t key);

}  // namespace pfx
