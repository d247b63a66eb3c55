#include "gas/projection.hpp"

namespace pfx {
namespace {

/// The air just outside the box takes most of the velocity of that just inside. Were it still, a
/// swirl that is half way out would turn back, as at a wall; were it all taken, a draught would
/// never die down.
void drag_border(GasGrid& grid, int tile) {
  constexpr float kTaken = 0.9F;
  const CellBox box = grid.tiles.box(tile);
  if (grid.room.has(box)) {
    return;
  }
  const CellBox inside = box.within(grid.room);
  GasCell* cells = grid.tile(tile);
  for (int side = 0; side < 6; ++side) {
    CellBox outside = box;
    const int axis = side / 2;
    (side % 2 == 0 ? outside.high : outside.low)[axis] = std::clamp(
        (side % 2 == 0 ? grid.room.low : grid.room.high)[axis], box.low[axis], box.high[axis]);
    grid.for_cells(
        tile, outside.empty() ? CellBox() : outside, [&](int offset, const glm::ivec3& place) {
          if (cells[offset].open == 0) {
            return;
          }
          cells[offset] = grid.air;
          if (!inside.empty()) {
            const glm::ivec3 nearest = glm::clamp(place, inside.low, inside.high - 1);
            cells[offset].velocity +=
                (cells[grid.tiles.cut().offset(nearest - box.low)].velocity - grid.air.velocity) *
                kTaken;
          }
        });
  }
}

}  // namespace

void Projector::move_pressure(const TileSet& tiles, float dt, int jobs) {
  if (tiles == last_tiles_ && dt == last_dt_) {
    return;
  }
  const int count = tiles.cut().cells();
  const float gain = dt / last_dt_;  // it is an impulse
  flow_.divergence.reset(tiles);
  tiles.for_each(jobs, [&](int tile) {
    const int old = last_tiles_.find(tiles.tile(tile));
    float* out = flow_.divergence.tile(tile);
    if (old == TileSet::kNone) {
      std::fill_n(out, count, 0.0F);
    } else {
      const float* from = flow_.pressure.tile(old);
      std::transform(from, from + count, out, [gain](float pressure) { return pressure * gain; });
    }
  });
  std::swap(flow_.pressure, flow_.divergence);
  last_dt_ = dt;
}

void Projector::run(GasGrid& grid, float vorticity, float dt, bool has_same_solids, int jobs) {
  const FlowKernels& k = flow_kernels();
  const TileSet& tiles = grid.tiles;
  if (tiles.size() == 0) {
    last_tiles_ = tiles;
    return;
  }
  const bool is_same = has_same_solids && tiles == last_tiles_ && last_room_.has(grid.room);
  move_pressure(tiles, dt, jobs);
  last_tiles_ = tiles;
  last_room_ = grid.room;
  PoissonLevel& level = poisson_.reset(tiles);
  for (int axis = 0; axis < 3; ++axis) {
    flow_.velocity[axis].reset(tiles, grid.air.velocity[axis]);
  }
  flow_.divergence.reset(tiles);
  tiles.for_each(jobs, [&](int tile) { k.spread(grid, tile, flow_, level); });
  if (vorticity > 0) {
    const auto is_thick = [&](int tile) {
      return tile != TileSet::kNone && !grid.facts[tile].thick.empty();
    };
    tiles.for_each(jobs, [&](int tile) {
      if (is_thick(tile) || std::ranges::any_of(level.neighbours[tile], is_thick)) {
        k.find_curl(tile, flow_, level);
      }
    });
    tiles.for_each(jobs, [&](int tile) {
      if (is_thick(tile)) {
        k.confine(grid, tile, vorticity * dt / 2, flow_, level);
      }
    });
  }
  tiles.for_each(jobs, [&](int tile) { k.find_divergence(grid, tile, flow_, level); });
  poisson_.solve(flow_.pressure, flow_.divergence, is_same, jobs);
  tiles.for_each(jobs, [&](int tile) {
    k.subtract_gradient(grid, tile, flow_, level);
    drag_border(grid, tile);
  });
}

}  // namespace pfx
