// Advection: each cell takes what the flow brings to it.
#pragma once

#include "base/os/per_thread.hpp"
#include "gas/cells.hpp"
#include "gas/input.hpp"

namespace pfx {

struct Advection {
  const GasGrid& from;
  GasGrid& to;
  const std::vector<CellBox>&
      near_gas;  ///< in each tile of `to`; with none, it is carried in a cheaper way
  float dt;
  /// Clear air that is slower than this is left as it is. Far from the gas it has no swirl, so all
  /// that carrying would change, the pressure would take back.
  float calm = 0;
  const GasSettings& settings;
  GasGuide* guides = nullptr;  ///< for each cell of `to`, if they are wanted
};

struct AdvectionSums {
  /// The mean over the smoke of how fast the flow deforms it is `x / y`. Only with shifts.
  glm::dvec2 strain{0};
  double kindled = 0;  ///< the heat that fuel has taken from a fire beside it
};

/// Fills one tile of `to`, with its shifts if the gas has any. All its cells are open.
AdvectionSums advect_tile(const Advection& step, int tile);

/// A box of a tiled grid as a plain array, which is this thread's own.
template <class Cell>
class CellBlock {
 public:
  CellBlock(const TileSet& tiles, const std::vector<Cell>& all, const CellBox& box,
            const Cell& outside)
      : low(box.low), layout(box.size(), 0, tiles.cut().is_flat()) {
    std::vector<Cell>& room = os::per_thread<std::vector<Cell>>();
    FineGrid::make_room(room, layout.count);
    tiles.gather(all, box, outside, room.data());
    cells = room.data();
  }

  glm::ivec3 low;
  CellLayout layout;
  const Cell* cells;
};

}  // namespace pfx
