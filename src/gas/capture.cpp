#include "gas/capture.hpp"

#include "base/math.hpp"

namespace pfx {
namespace {

/// Of value(cell) for the cells with gas. Adds their sum to `sums`.
template <class Cell, class Value>
GasField field_of_gas(const TiledCells<Cell>& grid, Value value, glm::dvec3& sums, int jobs) {
  const CellBox box = frame_box(grid);
  if (box.empty()) {
    return {};
  }
  std::vector<glm::vec3> largest(grid.tiles.size());
  sums += grid.tiles.sum(jobs, [&](int tile) {
    glm::dvec3 sum(0);
    glm::vec3 most(0);
    const Cell* cells = grid.tile(tile);
    grid.for_cells(tile, grid.occupied[tile], [&](int offset, const glm::ivec3& /*place*/) {
      most = glm::max(most, value(cells[offset]));
      sum += value(cells[offset]);
    });
    largest[tile] = most;
    return sum;
  });
  GasField field{box.low, 1, box.size()};
  for (const glm::vec3& most : largest) {
    field.unit = glm::max(field.unit, most / GasField::kLargestStored);
  }
  field.values.resize(static_cast<size_t>(box.count()));
  const glm::vec3 gain = 1.0F / glm::max(field.unit, 1e-30F);
  const glm::vec<3, size_t> size(field.size);
  grid.tiles.for_each(jobs, [&](int tile) {
    const Cell* cells = grid.tile(tile);
    grid.for_cells(tile, grid.occupied[tile], [&](int offset, const glm::ivec3& place) {
      const glm::ivec3 at = place - box.low;
      const glm::ivec3 stored(value(cells[offset]) * gain + 0.5F);
      field.values[at.x + size.x * (at.z + size.z * at.y)] = {static_cast<int16_t>(stored.x),
                                                              static_cast<int16_t>(stored.y),
                                                              static_cast<int16_t>(stored.z)};
    });
  });
  return field;
}

/// Of value(index) over the cells of each block that are in the room and have a tile, or else
/// `outside`.
template <class Value>
GasField block_means(const GasGrid& grid, const CellBox& box, int step, const glm::vec3& outside,
                     Value value, int jobs) {
  if (box.empty()) {
    return {};
  }
  const glm::ivec3 side = glm::max(grid.tiles.cut().axes() * step, 1);
  const glm::ivec3& origin = grid.tiles.cut().first;
  const glm::ivec3 low = origin + divided_down(box.low - origin, side) * side;
  const CellLayout layout((box.high - 1 - low) / side + 1, 0, false);
  const CellBox covered = CellBox{low, low + layout.size * side}.within(grid.room);
  std::vector<glm::vec4> sums(layout.count, glm::vec4(0));
  // Threads may only share the work if no block lies in two tiles.
  grid.tiles.for_each(kTile % step == 0 ? jobs : 1, [&](int tile) {
    const CellBox part = grid.tiles.box(tile).within(covered);
    if (part.empty()) {
      return;
    }
    std::array<glm::ivec3, kTile> indices{};  // of the blocks, along each axis
    for (int i = 0; i < kTile; ++i) {
      indices[i] = (part.low + i - low) / side * layout.stride;
    }
    const size_t first = static_cast<size_t>(tile) * grid.tiles.cut().cells();
    grid.for_cells(tile, part, [&](int offset, const glm::ivec3& place) {
      const glm::ivec3 i = place - part.low;
      sums[indices[i.x].x + indices[i.y].y + indices[i.z].z] += glm::vec4(value(first + offset), 1);
    });
  });
  return GasField::of(glm::vec3(low) + glm::vec3(side - 1) / 2.0F, static_cast<float>(step),
                      layout.size, jobs, [&](int y, int z, glm::vec3* out) {
                        for (int x = 0; x < layout.size.x; ++x) {
                          const glm::vec4& sum = sums[layout.at(x, y, z)];
                          out[x] = sum.w > 0 ? glm::vec3(sum) / sum.w : outside;
                        }
                      });
}

}  // namespace

void capture_matter(const GasGrid& grid, GasFrame& frame, int jobs) {
  frame.facts.sums = glm::dvec3(0);
  frame.matter = field_of_gas(
      grid, [](const GasCell& cell) { return cell.matter(); }, frame.facts.sums, jobs);
}

void capture_matter(const FineGrid& grid, bool with_dye, GasFrame& frame, int jobs) {
  frame.facts.sums = glm::dvec3(0);
  frame.matter = field_of_gas(
      grid, [](const FineCell& cell) { return cell.amounts; }, frame.facts.sums, jobs);
  if (!with_dye) {
    return;
  }
  constexpr float kLeastDyed = 1e-9F;
  constexpr float kOldest = 1000;
  glm::dvec3 unused(0);
  const auto dye = [](const FineCell& cell) {
    return cell.dyed > kLeastDyed ? glm::min(cell.dye / cell.dyed, 1.0F) : glm::vec3(0);
  };
  const auto age = [](const FineCell& cell) {
    return cell.dyed > kLeastDyed ? glm::vec3(std::min(cell.age / cell.dyed, float{kOldest}), 1, 0)
                                  : glm::vec3(0);
  };
  frame.dye = field_of_gas(grid, dye, unused, jobs);
  frame.age = field_of_gas(grid, age, unused, jobs);
}

GasField capture_velocity(const GasGrid& grid, const CellBox& box, int step, int jobs) {
  return block_means(
      grid, box, step, grid.air.velocity, [&](size_t i) { return grid.cells[i].velocity; }, jobs);
}

std::array<GasField, 2> capture_shifts(const GasGrid& grid, const CellBox& box, int jobs) {
  return {block_means(
              grid, box, 2, grid.air_shifts.first, [&](size_t i) { return grid.shifts[i].first; },
              jobs),
          block_means(
              grid, box, 2, grid.air_shifts.second, [&](size_t i) { return grid.shifts[i].second; },
              jobs)};
}

CellBox flow_box(const GasGrid& grid, int rim) {
  CellBox box;
  for (int tile = 0; tile < grid.tiles.size(); ++tile) {
    box.add(grid.tiles.box(tile));
  }
  box = grid.tiles.cut().grown(box, rim).within(grid.room);
  return box.empty() ? CellBox{glm::ivec3(0), glm::ivec3(1)} : box;
}

}  // namespace pfx
