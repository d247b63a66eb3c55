#include "gas/projection.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "gas/advection.hpp"

namespace pfx {
namespace {

/// A cell and its six neighbours, in the gas and in the pressure.
struct Stencil {
  const GasCell* cell;
  glm::ivec3 place;
  const CellLayout& layout;

  [[nodiscard]] const GasCell& beside(int axis, int side) const {
    return cell[side * layout.stride[axis]];
  }
  [[nodiscard]] bool leaves_box(int axis, int side) const {
    return place[axis] + side < 0 || place[axis] + side >= layout.size[axis];
  }

  /// A wall has its own velocity, and an open face of the box that of the cell.
  [[nodiscard]] float face_velocity(int axis, int side) const {
    const GasCell& other = beside(axis, side);
    if (other.open == 0) {
      return other.velocity[axis];
    }
    return leaves_box(axis, side) ? cell->velocity[axis]
                                  : (cell->velocity[axis] + other.velocity[axis]) / 2;
  }

  /// What the projection takes from the velocity at a face. A wall takes all that runs into it.
  [[nodiscard]] float face_change(int axis, int side, float here, float there) const {
    if (const GasCell& other = beside(axis, side); other.open == 0) {
      return cell->velocity[axis] - other.velocity[axis];
    }
    return (leaves_box(axis, side) ? -2 * here : there - here) * static_cast<float>(side);
  }
};

/// Calls plain(begin, end) for each run of a row's cells that have six open neighbours in the box,
/// and special(x) for each other open cell.
template <class Plain, class Special>
void for_row(const CellLayout& layout, int y, int z, const float* diagonal, Plain plain,
             Special special) {
  const auto whole = static_cast<float>(2 * layout.axes());
  const bool is_inner =
      y > 0 && y + 1 < layout.size.y && (layout.axes() == 2 || (z > 0 && z + 1 < layout.size.z));
  const int last = layout.size.x - 1;
  for (int x = 0; x <= last; ++x) {
    const int begin = x;
    while (is_inner && x > 0 && x < last && diagonal[x] == whole) {
      ++x;
    }
    plain(begin, x);
    if (diagonal[x] > 0) {
      special(x);
    }
  }
}

void find_divergence(const GasGrid& grid, const Poisson& poisson, int y, float* divergence) {
  const CellLayout& layout = grid.layout;
  const glm::ivec3 s = layout.stride;
  for (int z = 0; z < layout.size.z; ++z) {
    const GasCell* row = &grid.at(0, y, z);
    const int first = poisson.layout().at(0, y, z);
    float* out = divergence + first;
    for_row(
        layout, y, z, &poisson.diagonal()[first],
        [row, out, up = row + s.y, down = row - s.y, ahead = row + s.z, behind = row - s.z](
            int begin, int end) {
          for (int x = begin; x < end; ++x) {
            out[x] = row[x].expansion - (row[x + 1].velocity.x - row[x - 1].velocity.x +
                                         (up[x].velocity.y - down[x].velocity.y) +
                                         (ahead[x].velocity.z - behind[x].velocity.z)) /
                                            2;
          }
        },
        [&](int x) {
          const Stencil around{row + x, {x, y, z}, layout};
          out[x] = row[x].expansion;
          for (int axis = 0; axis < layout.axes(); ++axis) {
            out[x] -= around.face_velocity(axis, 1) - around.face_velocity(axis, -1);
          }
        });
  }
}

float subtract_gradient(GasGrid& grid, const Poisson& poisson, int y, const float* pressure) {
  const CellLayout& layout = grid.layout;
  const glm::ivec3 s = poisson.layout().stride;
  float speed = 0;
  for (int z = 0; z < layout.size.z; ++z) {
    GasCell* row = &grid.at(0, y, z);
    const int first = poisson.layout().at(0, y, z);
    const float* p = pressure + first;
    for_row(
        layout, y, z, &poisson.diagonal()[first],
        [row, p, up = p + s.y, down = p - s.y, ahead = p + s.z, behind = p - s.z](int begin,
                                                                                  int end) {
          for (int x = begin; x < end; ++x) {
            row[x].velocity -=
                glm::vec3(p[x + 1] - p[x - 1], up[x] - down[x], ahead[x] - behind[x]) * 0.5F;
          }
        },
        [&](int x) {
          const Stencil around{row + x, {x, y, z}, layout};
          glm::vec3 both(0);
          for (int axis = 0; axis < layout.axes(); ++axis) {
            both[axis] = around.face_change(axis, 1, p[x], p[x + s[axis]]) +
                         around.face_change(axis, -1, p[x], p[x - s[axis]]);
          }
          row[x].velocity -= both * 0.5F;
        });
    speed = std::max(speed, fastest_in(row, layout.size.x));
  }
  if (speed > kFastestGas) {
    layout.layer(y).for_each([&](int x, int, int z) {
      glm::vec3& velocity = grid.at(x, y, z).velocity;
      velocity = glm::clamp(velocity, -kFastestGas, kFastestGas);
    });
  }
  return std::min(speed, kFastestGas);
}

}  // namespace

float project(GasGrid& grid, std::vector<float>& pressure, Poisson& poisson, GasGrid& spare,
              int jobs) {
  const CellLayout& layout = grid.layout;
  const size_t count = poisson.layout().count;
  constexpr size_t kArrays = 1 + Poisson::kScratchArrays;
  static_assert(kArrays * sizeof(float) <= sizeof(GasCell));
  auto* scratch = reinterpret_cast<float*>(spare.cells.data());
  parallel_for(kArrays, jobs, [&](size_t i) { std::fill_n(scratch + i * count, count, 0.0F); });
  layout.for_layers(jobs, [&](int y) { find_divergence(grid, poisson, y, scratch); });
  poisson.solve(pressure.data(), scratch, scratch + count, jobs);
  std::vector<float> speeds(layout.size.y);
  layout.for_layers(
      jobs, [&](int y) { speeds[y] = subtract_gradient(grid, poisson, y, pressure.data()); });
  return std::ranges::max(speeds);
}

}  // namespace pfx
