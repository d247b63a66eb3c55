// What changes the smoke, heat and fuel of a cell, besides the flow.
#pragma once

#include "gas/grid.hpp"
#include "gas/input.hpp"
#include "gas/noise.hpp"

namespace pfx {

/// Interpolation gains or loses a little of what it carries. This gives that back, or takes it,
/// where the step changed the most. `after` is `before`, carried for `dt`.
void conserve(const GasGrid& before, GasGrid& after, float dt, int jobs);

/// Burns fuel, cools heat and thins smoke. The noise makes the burning uneven.
void react(GasGrid& grid, const GasSettings& settings, const GasNoise& noise, float dt, int jobs);

/// Raises the cells to the sources that are on between two shares of the tick.
void apply_stamps(GasGrid& grid, const std::vector<GasStamp>& stamps, float from, float to,
                  GasNoise& noise);

}  // namespace pfx
