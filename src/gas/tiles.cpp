#include "gas/tiles.hpp"

#include "base/threads.hpp"

namespace pfx {

void TileSet::fill_slots(size_t count) {
  slots_.assign(count, kNone);
  for (int number = 0; number < size(); ++number) {
    slots_[slot_of(tiles_[number])] = number;
  }
}

int TileSet::add(const glm::ivec3& tile) {
  if (4 * tiles_.size() + 4 > slots_.size()) {
    fill_slots(std::max<size_t>(4 * slots_.size(), 256));
  }
  int& number = slots_[slot_of(tile)];
  if (number == kNone) {
    number = size();
    tiles_.push_back(tile);
  }
  return number;
}

void TileSet::sort() {
  std::ranges::sort(tiles_, {}, [](const glm::ivec3& tile) {
    constexpr int64_t kSide = 1 << 21;
    return (tile.y * kSide + tile.z) * kSide + tile.x;
  });
  fill_slots(slots_.size());
}

ptrdiff_t TileSet::index_of(const glm::ivec3& cell) const {
  const glm::ivec3 own = cut_.tile_of(cell);
  const ptrdiff_t number = find(cut_.wrapped(own));
  return number == kNone ? kNone : number * cut_.cells() + cut_.offset(cell - cut_.box_of(own).low);
}

std::vector<std::array<int, 6>> TileSet::neighbours() const {
  std::vector<std::array<int, 6>> all(tiles_.size());
  for (int number = 0; number < size(); ++number) {
    for (int side = 0; side < 6; ++side) {
      glm::ivec3 other = tile(number);
      other[side / 2] += side % 2 == 0 ? -1 : 1;
      all[number][side] = find(cut_.wrapped(other));
    }
  }
  return all;
}

void TileSet::for_each(int jobs, const std::function<void(int)>& task) const {
  constexpr int kCellsPerTask = 4096;  // fewer take less time than handing them to a thread
  const int each = kCellsPerTask / cut_.cells();
  parallel_for((size() + each - 1) / each, jobs, [&](size_t group) {
    const int begin = static_cast<int>(group) * each;
    for (int number = begin; number < std::min(begin + each, size()); ++number) {
      task(number);
    }
  });
}

void TileWishes::add_gas(const CellBox& box) {
  tiles_.cut().for_tiles(
      box, [&](const glm::ivec3& tile, const CellBox& part, const glm::ivec3& /*laps*/) {
        const size_t number = tiles_.add(tile);
        gas_.resize(std::max(gas_.size(), number + 1));
        gas_[number].add(part);
      });
}

void TileWishes::add_air(const CellBox& box) {
  tiles_.cut().for_tiles(box, [&](const glm::ivec3& tile, const CellBox& /*part*/,
                                  const glm::ivec3& /*laps*/) { tiles_.add(tile); });
}

TileSet TileWishes::tiles() const {
  TileSet sorted = tiles_;
  sorted.sort();
  return sorted;
}

std::vector<CellBox> TileWishes::near_gas(const TileSet& tiles) const {
  std::vector<CellBox> near(tiles.size());
  for (int number = 0; number < std::ssize(gas_); ++number) {
    near[tiles.find(tiles_.tile(number))] = gas_[number];
  }
  return near;
}

}  // namespace pfx
