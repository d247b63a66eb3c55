// From the solver's grids to a frame.
#pragma once

#include "gas/advection.hpp"
#include "gas/frame.hpp"

namespace pfx {

/// All but the shifts. With `whole_flow` the velocity covers the box, and not just the gas.
GasFrame capture_frame(const GasGrid& grid, bool whole_flow, int jobs);

/// The mean velocity of each block of `step` cells a side that touches the box.
GasField capture_velocity(const GasGrid& grid, const CellBox& box, int step, int jobs);

void capture_shifts(const ShiftGrid& shifts, GasFrame& frame, int jobs);

}  // namespace pfx
