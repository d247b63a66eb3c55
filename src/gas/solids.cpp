#include "gas/solids.hpp"

#include <glm/geometric.hpp>

#include "gas/shapes.hpp"

namespace pfx {
namespace {

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

}  // namespace

void put_aside(const DisplacedGas& gas, GasGrid& grid) {
  constexpr int kFarthest = 32;
  const TileCut& cut = grid.tiles.cut();
  const glm::vec3 velocity = grid.at(gas.cell).velocity;
  const glm::vec3 ahead = velocity / std::max(glm::length(velocity), 1e-6F) * glm::vec3(cut.axes());
  const auto takes = [&](const glm::ivec3& cell) {
    const ptrdiff_t index = grid.tiles.index_of(cell);
    if (index == TileSet::kNone || grid.cells[index].open == 0 || !grid.room.has(cell)) {
      return false;
    }
    grid.cells[index].set_load(grid.cells[index].load() + gas.load);
    cut.for_tiles({cell, cell + 1},
                  [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& /*laps*/) {
                    grid.occupied[grid.tiles.find(tile)].add(part);
                  });
    return true;
  };
  for (int steps = 1; steps <= 4 * kFarthest; ++steps) {
    if (takes(gas.cell + glm::ivec3(glm::round(ahead * static_cast<float>(steps))))) {
      return;
    }
    for (int side = 0; side < (cut.is_flat() ? 4 : 6) && steps % 4 == 0; ++side) {
      glm::ivec3 cell = gas.cell;
      cell[side / 2] += steps / 4 * (side % 2 == 0 ? 1 : -1);
      if (takes(cell)) {
        return;
      }
    }
  }
}

GasSolids::GasSolids(const GasSettings& settings) : settings_(settings) {}

bool GasSolids::update(const GasInput& input) {
  if (is_known_ && same_bytes(input.obstacles, obstacles_) && same_bytes(input.walls, walls_)) {
    return false;
  }
  is_known_ = true;
  obstacles_ = input.obstacles;
  walls_ = input.walls;
  closed_sides_ = find_closed_sides();
  return true;
}

CellBox GasSolids::cells_of(size_t number, const CellBox& limit) const {
  return number < obstacles_.size() ? cells_around(obstacles_[number].shape, glm::vec3(0), limit)
                                    : cells_around(walls_[number - obstacles_.size()], limit);
}

std::optional<glm::vec3> GasSolids::closes(size_t number, const glm::vec3& cell) const {
  if (number < obstacles_.size()) {
    const GasObstacle& obstacle = obstacles_[number];
    const glm::vec3 offset = cell - obstacle.shape.centre;
    return blocks(obstacle.shape, offset)
               ? std::optional(obstacle.velocity + obstacle.gradient * offset)
               : std::nullopt;
  }
  const GasWall& wall = walls_[number - obstacles_.size()];
  return blocks(wall, cell)
             ? std::optional(wall.velocity + wall.gradient * (cell - wall.corners[0]))
             : std::nullopt;
}

/// A side is closed if all of it is, which is tried at a few places.
uint32_t GasSolids::find_closed_sides() const {
  constexpr int kPlaces = 9;
  const glm::ivec3& cells = settings_.cells;
  uint32_t sides = settings_.has_floor != 0 ? 1U << 2 : 0;
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    bool is_closed = true;
    const bool is_open = settings_.has_box != 0 && settings_.wraps[axis] == 0 && cells[axis] > 1;
    for (int place = 0; place < kPlaces * kPlaces && is_closed && is_open; ++place) {
      glm::ivec3 cell(side % 2 == 0 ? -1 : cells[axis]);
      cell[(axis + 1) % 3] = place % kPlaces * (cells[(axis + 1) % 3] - 1) / (kPlaces - 1);
      cell[(axis + 2) % 3] = place / kPlaces * (cells[(axis + 2) % 3] - 1) / (kPlaces - 1);
      is_closed = false;
      for (size_t number = 0; number < obstacles_.size() + walls_.size() && !is_closed; ++number) {
        is_closed = closes(number, cell).has_value();
      }
    }
    sides |= is_closed ? 1U << side : 0;
  }
  return sides;
}

std::vector<std::vector<GasSolids::Touch>> GasSolids::touches(
    const TileSet& tiles, const std::vector<bool>& is_known) const {
  CellBox wanted;
  for (int tile = 0; tile < tiles.size(); ++tile) {
    wanted.add(is_known[tile] ? CellBox() : tiles.box(tile));
  }
  // Where space wraps round, so does what sticks out of it.
  const glm::ivec3 laps = tiles.cut().period * kTile;
  std::vector<std::vector<Touch>> all(tiles.size());
  for (size_t number = 0; number < obstacles_.size() + walls_.size() && !wanted.empty(); ++number) {
    const CellBox box = cells_of(number, {wanted.low - laps, wanted.high + laps});
    const auto add = [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& moved) {
      if (const int found = tiles.find(tile);
          found != TileSet::kNone && !is_known[found] && !part.empty()) {
        all[found].push_back({number, part, moved});
      }
    };
    if (box.count() > 2.0 * static_cast<double>(tiles.cell_count()) && laps == glm::ivec3(0)) {
      for (int tile = 0; tile < tiles.size(); ++tile) {
        add(tiles.tile(tile), box.within(tiles.box(tile)), laps);
      }
    } else {
      tiles.cut().for_tiles(box, add);
    }
  }
  return all;
}

GasSolids::Plan GasSolids::plan(const GasGrid& before, bool are_same, const TileSet& tiles) const {
  std::vector<bool> is_known(tiles.size());
  for (int tile = 0; tile < tiles.size(); ++tile) {
    is_known[tile] = are_same && before.tiles.find(tiles.tile(tile)) != TileSet::kNone;
  }
  return {is_known, touches(tiles, is_known)};
}

std::vector<DisplacedGas> GasSolids::close(const Plan& plan, const GasGrid& before, GasGrid& grid,
                                           int tile) const {
  const TileSet& tiles = grid.tiles;
  std::vector<DisplacedGas> displaced;
  GasCell* cells = grid.tile(tile);
  const auto shut = [&](int offset, const glm::ivec3& place, const glm::vec3& velocity) {
    if (cells[offset].has_gas() && grid.room.has(place)) {
      displaced.push_back({place, cells[offset].load()});
    }
    cells[offset] = {.velocity = glm::clamp(velocity, -kFastestGas, kFastestGas), .open = 0};
    grid.facts[tile].has_solids = true;
  };
  if (plan.is_known[tile]) {
    const int old = before.tiles.find(tiles.tile(tile));
    const GasCell* known = before.tile(old);
    grid.for_cells(tile, before.facts[old].has_solids ? tiles.box(tile) : CellBox(),
                   [&](int offset, const glm::ivec3& place) {
                     if (known[offset].open == 0) {
                       shut(offset, place, known[offset].velocity);
                     }
                   });
    return displaced;
  }
  CellBox below = tiles.box(tile);
  below.high.y = settings_.has_floor != 0 ? std::min(below.high.y, 0) : below.low.y;
  grid.for_cells(tile, below,
                 [&](int offset, const glm::ivec3& place) { shut(offset, place, glm::vec3(0)); });
  for (const Touch& touch : plan.touches[tile]) {
    grid.for_cells(tile, touch.part, [&](int offset, const glm::ivec3& place) {
      if (const auto velocity = closes(touch.number, place + touch.laps)) {
        shut(offset, place, *velocity);
      }
    });
  }
  return displaced;
}

}  // namespace pfx
