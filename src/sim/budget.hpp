#pragma once

#include "sim/program.hpp"

namespace pfx {

/// Refuses, before any work, a scene whose ticks, births or live particles would pass a limit.
/// What only the run can tell, such as births at collisions, is checked as it goes.
void check_budget(const Programs& programs, const SimSettings& settings);

/// The estimate that it holds against the limit on particles. Refuses too many ticks.
double particles_at_once(const Programs& programs, const SimSettings& settings);

/// The time by which all particles and trails are surely gone; kNever if an emitter never stops.
double latest_end(const Programs& programs);

}  // namespace pfx
