// Ribbon trails. A particle keeps its position at even steps of its own age, in a ring, so a trail
// is the same whatever the fps and in every period of a loop.
#pragma once

#include "sim/ribbons/spine.hpp"

namespace pfx {

/// Sizes each particle's ring, and warns of any that is smaller than its trail needs.
void fit_trails(Programs& programs, const SimSettings& settings, Diagnostics& notes);

void record_paths(const Program& program, Batch& batch);

/// Adds particle i's ribbon at a time. `head` has the particle's own width and colour.
void add_ribbon(const Program& program, const Pool& pool, size_t i, double time,
                const Transform& to_world, SpinePoint head, Particles& out);

}  // namespace pfx
