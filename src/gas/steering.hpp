// Closing a loop. A gas is chaotic, so it is steered, over the period, into the very states that
// led up to the period's start.
#pragma once

#include "gas/advection.hpp"
#include "gas/frame.hpp"
#include "gas/noise.hpp"

namespace pfx {

/// Moves the grid towards the goal, as the steering goes from one share of its way to another. At 1
/// they are the same. The goal's velocity must cover the box.
void steer_gas(GasGrid& grid, const GasFrame& goal, float from, float to, const GasNoise& noise,
               int jobs);

}  // namespace pfx
