// From the solver's tiles to a frame.
#pragma once

#include "gas/cells.hpp"
#include "gas/frame.hpp"

namespace pfx {

/// These set the matter and its sums. Where space wraps round, they cover all of it.
void capture_matter(const GasGrid& grid, GasFrame& frame, int jobs);
void capture_matter(const FineGrid& grid, bool with_dye, GasFrame& frame, int jobs);

/// The mean velocity of each block of `step` cells a side that touches the box.
GasField capture_velocity(const GasGrid& grid, const CellBox& box, int step, int jobs);
std::array<GasField, 2> capture_shifts(const GasGrid& grid, const CellBox& box, int jobs);

/// Round all tiles, with a rim of open air, but within the room.
CellBox flow_box(const GasGrid& grid, int rim);

/// Round the gas, or along an axis that wraps round all of it.
template <class Cell>
CellBox frame_box(const TiledCells<Cell>& grid) {
  CellBox box = grid.gas_box();
  for (int axis = 0; axis < 2 && !box.empty(); ++axis) {
    if (const int period = grid.tiles.cut().period[axis]; period > 0) {
      box.low[axis] = 0;
      box.high[axis] = period * kTile;
    }
  }
  return box;
}

}  // namespace pfx
