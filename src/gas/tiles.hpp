// Space in cubes of 8 cells a side, or in squares for a plane. Only those near gas exist.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "gas/grid.hpp"

namespace pfx {

/// A row of a tile is one vector.
constexpr int kTile = 8;

/// How space is cut into tiles. Within one, X is fastest, then Z, then Y.
struct TileCut {
  glm::ivec3 size{kTile};  ///< 1 along Z for a plane
  glm::ivec3 first{0};     ///< the corner of tile 0
  glm::ivec3 period{0};    ///< the tiles after which an axis wraps round; 0 if it does not

  [[nodiscard]] bool is_flat() const { return size.z == 1; }
  /// 1 on each axis that it has.
  [[nodiscard]] glm::ivec3 axes() const { return {1, 1, is_flat() ? 0 : 1}; }
  [[nodiscard]] int cells() const { return kTile * kTile * size.z; }
  /// Of a cell, from its tile's corner.
  [[nodiscard]] int offset(const glm::ivec3& p) const { return p.x + kTile * (p.z + size.z * p.y); }
  [[nodiscard]] glm::ivec3 tile_of(const glm::ivec3& cell) const { return (cell - first) >> 3; }
  [[nodiscard]] CellBox box_of(const glm::ivec3& tile) const {
    return {first + tile * size, first + (tile + 1) * size};
  }
  [[nodiscard]] glm::ivec3 wrapped(glm::ivec3 tile) const {
    for (int axis = 0; axis < 2; ++axis) {
      tile[axis] =
          period[axis] > 0 ? (tile[axis] % period[axis] + period[axis]) % period[axis] : tile[axis];
    }
    return tile;
  }
  [[nodiscard]] CellBox grown(const CellBox& box, int margin) const {
    return box.empty() ? box : CellBox{box.low - margin * axes(), box.high + margin * axes()};
  }
  /// The same space, in cells that are so many times as fine.
  [[nodiscard]] TileCut finer(int times) const { return {size, first * times, period * times}; }

  /// Calls visit(tile, part, laps) for each tile that a box touches. `part` is in that tile's
  /// cells, and lies at `part.moved(laps)` in the box, which differs where space wraps round.
  template <class Visit>
  void for_tiles(const CellBox& box, Visit visit) const {
    if (box.empty()) {
      return;
    }
    CellBox{tile_of(box.low), tile_of(box.high - 1) + 1}.for_each([&](int x, int y, int z) {
      const glm::ivec3 tile = wrapped({x, y, z});
      const glm::ivec3 laps = (glm::ivec3(x, y, z) - tile) * size;
      visit(tile, box.moved(-laps).within(box_of(tile)), laps);
    });
  }
};

/// Some tiles, numbered in a fixed order.
class TileSet {
 public:
  static constexpr int kNone = -1;

  explicit TileSet(const TileCut& cut = {}) : cut_(cut) {}

  /// It must be wrapped, and may be here already. Returns its number.
  int add(const glm::ivec3& tile);
  /// Numbers them anew, as they lie in space, so that neighbours are near in memory too.
  void sort();

  [[nodiscard]] const TileCut& cut() const { return cut_; }
  [[nodiscard]] int size() const { return static_cast<int>(tiles_.size()); }
  [[nodiscard]] size_t cell_count() const { return tiles_.size() * cut_.cells(); }
  [[nodiscard]] const glm::ivec3& tile(int number) const { return tiles_[number]; }
  [[nodiscard]] CellBox box(int number) const { return cut_.box_of(tile(number)); }
  /// Of a wrapped tile; kNone if it is not here.
  [[nodiscard]] int find(const glm::ivec3& tile) const { return slots_[slot_of(tile)]; }
  /// Of any cell, in an array that holds the tiles in their order; kNone if it is not here.
  [[nodiscard]] ptrdiff_t index_of(const glm::ivec3& cell) const;
  /// For each tile, the numbers of those beside it, in the order of CellBox::face().
  [[nodiscard]] std::vector<std::array<int, 6>> neighbours() const;
  bool operator==(const TileSet& other) const { return tiles_ == other.tiles_; }

  /// Calls task(number) for each tile, on up to `jobs` threads.
  void for_each(int jobs, const std::function<void(int)>& task) const;
  /// The same, and adds up what they return in an order that no number of threads changes.
  template <class Task>
  auto sum(int jobs, const Task& task) const {
    std::vector<decltype(task(0))> parts(tiles_.size());
    for_each(jobs, [&](int number) { parts[number] = task(number); });
    decltype(task(0)) whole{};
    for (const auto& part : parts) {
      whole += part;
    }
    return whole;
  }

  /// Copies a box of cells into a plain array, as a CellLayout with no border has them.
  template <class Cell>
  void gather(const std::vector<Cell>& cells, const CellBox& box, const Cell& outside,
              Cell* out) const {
    const glm::ivec3 stride(1, box.size().x * box.size().z, box.size().x);
    std::array<Cell, kTile> blank;
    blank.fill(outside);
    cut_.for_tiles(box, [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& laps) {
      const ptrdiff_t number = find(tile);
      const glm::ivec3 to = (part.low + laps - box.low) * stride;
      const int first = cut_.offset(part.low - cut_.box_of(tile).low);
      copy_rows<kTile>(number == kNone ? blank.data() : &cells[number * cut_.cells() + first],
                       glm::ivec3(1, kTile * cut_.size.z, kTile) * (number == kNone ? 0 : 1),
                       part.high - part.low, out + to.x + to.y + to.z, stride);
    });
  }

 private:
  [[nodiscard]] size_t slot_of(const glm::ivec3& tile) const {
    const glm::uvec3 mixed = glm::uvec3(tile) * glm::uvec3(0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D);
    size_t slot = (uint64_t{mixed.x + mixed.y + mixed.z} * slots_.size()) >> 32;
    while (slots_[slot] != kNone && tiles_[slots_[slot]] != tile) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }
  void fill_slots(size_t count);

  template <int kWidth, class Cell>
  static void copy_rows(const Cell* from, const glm::ivec3& from_stride, const glm::ivec3& count,
                        Cell* to, const glm::ivec3& to_stride) {
    if constexpr (kWidth > 1) {
      if (count.x < kWidth) {
        return copy_rows<kWidth - 1>(from, from_stride, count, to, to_stride);
      }
    }
    for (int y = 0; y < count.y; ++y, from += from_stride.y, to += to_stride.y) {
      for (ptrdiff_t z = 0; z < count.z; ++z) {
        std::memcpy(to + z * to_stride.z, from + z * from_stride.z, kWidth * sizeof(Cell));
      }
    }
  }

  TileCut cut_;
  std::vector<glm::ivec3> tiles_;
  std::vector<int> slots_{kNone};  ///< a hash table of their numbers, at most a quarter full
};

/// A cell for each of a set's cells, and a box round those of each tile that hold gas.
template <class Cell>
struct TiledCells {
  TileSet tiles;
  std::vector<Cell> cells;  ///< may be longer than it need be
  std::vector<CellBox> occupied;

  /// Leaves the cells as they happen to be.
  void reset(TileSet set) {
    tiles = std::move(set);
    make_room(cells, tiles.cell_count());
    occupied.assign(tiles.size(), {});
  }

  Cell* tile(int number) { return &cells[static_cast<size_t>(number) * tiles.cut().cells()]; }
  [[nodiscard]] const Cell* tile(int number) const {
    return &cells[static_cast<size_t>(number) * tiles.cut().cells()];
  }

  /// Calls visit(offset, place) for each cell of a part of a tile.
  template <class Visit>
  void for_cells(int number, const CellBox& part, Visit visit) const {
    const glm::ivec3 corner = tiles.box(number).low;
    const TileCut cut = tiles.cut();
    part.for_each([&](int x, int y, int z) {
      visit(cut.offset(glm::ivec3(x, y, z) - corner), glm::ivec3(x, y, z));
    });
  }

  /// Round all of its gas.
  [[nodiscard]] CellBox gas_box() const {
    CellBox whole;
    std::ranges::for_each(occupied, [&](const CellBox& box) { whole.add(box); });
    return whole;
  }

  /// Grows an array without copying it. What is only reserved takes no memory.
  template <class T>
  static void make_room(std::vector<T>& array, size_t count) {
    if (array.capacity() < count) {
      array = std::vector<T>();
      array.reserve(3 * count);
    }
    array.resize(std::max(array.size(), count));
  }
};

/// Boxes of cells, sorted into the tiles that they touch.
class TileWishes {
 public:
  explicit TileWishes(const TileCut& cut) : tiles_(cut) {}

  /// The tiles are wanted, and gas may be in the box.
  void add_gas(const CellBox& box);
  void add_air(const CellBox& box);

  [[nodiscard]] TileSet tiles() const;
  /// For each tile of that set, a box round where its gas may be.
  [[nodiscard]] std::vector<CellBox> near_gas(const TileSet& tiles) const;

 private:
  TileSet tiles_;
  std::vector<CellBox> gas_;  ///< for the first tiles
};

}  // namespace pfx
