#include "gas/capture.hpp"

namespace pfx {
namespace {

CellBox blocks_of(const CellBox& box, int step) {
  return box.empty() ? CellBox{glm::ivec3(0), glm::ivec3(0)}
                     : CellBox{box.low / step, (box.high + step - 1) / step};
}

glm::vec3 middle_of_block(const glm::ivec3& block, int step) {
  return glm::vec3(block * step) + static_cast<float>(step - 1) / 2;
}

/// A side is closed if all of it is.
uint32_t closed_sides(const GasGrid& grid) {
  uint32_t sides = grid.layout.axes() == 2 ? 3U << 4 : 0;
  for (int side = 0; side < 2 * grid.layout.axes(); ++side) {
    const ptrdiff_t outward = grid.layout.stride[side / 2] * (side % 2 == 0 ? -1 : 1);
    bool is_closed = true;
    grid.layout.inside().face(side).for_each([&](int x, int y, int z) {
      is_closed = is_closed && (&grid.at(x, y, z))[outward].open == 0;
    });
    sides |= is_closed ? 1U << side : 0;
  }
  return sides;
}

}  // namespace

GasField capture_velocity(const GasGrid& grid, const CellBox& box, int step, int jobs) {
  const CellBox blocks = blocks_of(box, step);
  const glm::ivec3 size = blocks.size();
  return GasField::of(
      middle_of_block(blocks.low, step), static_cast<float>(step), size, jobs,
      [&](int y, int z, glm::vec3* out) {
        for (int x = 0; x < size.x; ++x) {
          const glm::ivec3 low = (blocks.low + glm::ivec3(x, y, z)) * step;
          const CellBox cells = CellBox{low, low + step}.within(grid.layout.inside());
          glm::vec3 sum(0);
          cells.for_each([&](int i, int j, int k) { sum += grid.at(i, j, k).velocity; });
          const glm::ivec3 count = cells.high - cells.low;
          out[x] = sum / static_cast<float>(count.x * count.y * count.z);
        }
      });
}

GasFrame capture_frame(const GasGrid& grid, bool whole_flow, int jobs) {
  GasFrame frame{{.cells = grid.layout.size, .closed_sides = closed_sides(grid)}};
  CellBox box;
  std::vector<glm::dvec3> sums(grid.occupied.size(), glm::dvec3(0));
  grid.layout.for_layers(jobs, [&](int layer) {
    glm::dvec3 sum(0);
    grid.occupied[layer].for_each([&](int x, int y, int z) { sum += grid.at(x, y, z).matter(); });
    sums[layer] = sum;
  });
  for (size_t y = 0; y < sums.size(); ++y) {
    box.add(grid.occupied[y]);
    frame.facts.sums += sums[y];
  }
  const glm::ivec3 size = box.size();
  frame.matter = GasField::of(box.low, 1, size, jobs, [&](int y, int z, glm::vec3* out) {
    const GasCell* row = &grid.at(box.low.x, box.low.y + y, box.low.z + z);
    for (int x = 0; x < size.x; ++x) {
      out[x] = row[x].matter();
    }
  });
  frame.velocity = capture_velocity(grid, whole_flow ? grid.layout.inside() : box, 2, jobs);
  return frame;
}

void capture_shifts(const ShiftGrid& shifts, GasFrame& frame, int jobs) {
  const CellBox blocks = blocks_of(frame.box(), ShiftGrid::kStep);
  const glm::ivec3 size = blocks.size();
  for (int set = 0; set < 2; ++set) {
    frame.shifts[set] = GasField::of(
        middle_of_block(blocks.low, ShiftGrid::kStep), ShiftGrid::kStep, size, jobs,
        [&](int y, int z, glm::vec3* out) {
          const GasShifts* row = &shifts.cells[shifts.layout.at(blocks.low + glm::ivec3(0, y, z))];
          for (int x = 0; x < size.x; ++x) {
            out[x] = set == 0 ? row[x].first : row[x].second;
          }
        });
  }
}

}  // namespace pfx
