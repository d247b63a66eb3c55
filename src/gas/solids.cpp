#include "gas/solids.hpp"

#include <algorithm>
#include <span>

#include "gas/shapes.hpp"

namespace pfx {
namespace {

/// A cell that is farther from a solid counts as this far.
constexpr uint8_t kMostClearance = 12;

}  // namespace

/// Calls visit(index, velocity).
template <class Visit>
void GasSolids::for_closed(Visit visit) const {
  CellBox below = layout_.with_border();
  below.high.y = has_floor_ ? 0 : below.low.y;
  below.for_each([&](int x, int y, int z) { visit(layout_.at(x, y, z), glm::vec3(0)); });
  for (const GasObstacle& obstacle : obstacles_) {
    const GasShape& shape = obstacle.shape;
    cells_around(shape, glm::vec3(0), layout_.with_border()).for_each([&](int x, int y, int z) {
      if (const glm::vec3 offset = glm::vec3(x, y, z) - shape.centre; blocks(shape, offset)) {
        visit(layout_.at(x, y, z), obstacle.velocity + obstacle.gradient * offset);
      }
    });
  }
}

bool GasSolids::update(const std::vector<GasObstacle>& obstacles) {
  if (is_known_ && std::ranges::equal(std::as_bytes(std::span(obstacles)),
                                      std::as_bytes(std::span(obstacles_)))) {
    return false;
  }
  is_known_ = true;
  obstacles_ = obstacles;
  clearance_.clear();
  for_closed([&](int index, const glm::vec3& /*velocity*/) {
    clearance_.resize(layout_.count, kMostClearance);
    clearance_[index] = 0;
  });
  measure_clearance();
  return true;
}

/// Each round reaches one step farther. Neighbours are found by their offset in the array, so a
/// row's end touches the next one's start, which only errs on the safe side.
void GasSolids::measure_clearance() {
  std::vector<uint8_t> nearest = clearance_;
  std::vector<uint8_t> spare = clearance_;
  for (uint8_t steps = 1; steps < kMostClearance && any(); ++steps) {
    for (int axis = 0; axis < layout_.axes(); ++axis) {
      const size_t stride = layout_.stride[axis];
      std::ranges::copy(nearest, spare.begin());
      const auto spread = [count = layout_.count - stride](const uint8_t* from, uint8_t* to) {
        std::transform(from, from + count, to, to, [](auto a, auto b) { return std::min(a, b); });
      };
      spread(spare.data(), &nearest[stride]);
      spread(&spare[stride], nearest.data());
    }
    std::ranges::transform(nearest, clearance_, clearance_.begin(), [steps](auto near, auto known) {
      return near == 0 ? std::min(known, steps) : known;
    });
  }
}

void GasSolids::apply(GasGrid& grid, const glm::vec3& wind) const {
  const CellBox whole = layout_.with_border();
  for (int y = whole.low.y; y < whole.high.y; ++y) {
    for (int z = whole.low.z; z < whole.high.z; ++z) {
      const bool is_inside = y >= 0 && y < layout_.size.y && z >= 0 && z < layout_.size.z;
      for (int x = whole.low.x; x < whole.high.x; ++x) {
        GasCell& cell = grid.at(x, y, z);
        if (is_inside && x >= 0 && x < layout_.size.x) {
          cell.open = 1;
        } else {
          cell = {.velocity = wind};
        }
      }
    }
  }
  for_closed([&](int index, const glm::vec3& velocity) {
    grid.cells[index] = {.velocity = glm::clamp(velocity, -kFastestGas, kFastestGas), .open = 0};
  });
}

}  // namespace pfx
