// Boxes of cells, and the ways to walk over them.
#pragma once

#include <functional>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <vector>

namespace pfx {

/// Rounds down, also below 0.
inline glm::ivec3 divided_down(const glm::ivec3& value, const glm::ivec3& divisor) {
  return (value - glm::ivec3(glm::lessThan(value, glm::ivec3(0))) * (divisor - 1)) / divisor;
}

/// The cells from `low` up to, and without, `high`.
struct CellBox {
  glm::ivec3 low{1 << 30};
  glm::ivec3 high{-(1 << 30)};

  [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y || low.z >= high.z; }
  [[nodiscard]] glm::ivec3 size() const { return empty() ? glm::ivec3(0) : high - low; }
  [[nodiscard]] double count() const { return 1.0 * size().x * size().y * size().z; }
  [[nodiscard]] CellBox grown(int margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] CellBox moved(const glm::ivec3& by) const { return {low + by, high + by}; }
  [[nodiscard]] bool has(const glm::ivec3& cell) const { return !within({cell, cell + 1}).empty(); }
  [[nodiscard]] bool has(const CellBox& other) const {
    return other.empty() || (has(other.low) && has(other.high - 1));
  }
  [[nodiscard]] CellBox within(const CellBox& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  /// The outermost cells of a side: 0 and 1 are the low and the high end of X, and so on.
  [[nodiscard]] CellBox face(int side) const {
    CellBox face = *this;
    const int axis = side / 2;
    face.low[axis] = side % 2 == 0 ? low[axis] : high[axis] - 1;
    face.high[axis] = face.low[axis] + 1;
    return face;
  }
  void add(const CellBox& other) {
    if (!other.empty()) {
      low = glm::min(low, other.low);
      high = glm::max(high, other.high);
    }
  }

  /// Calls visit(x, y, z), in the order in which cells are stored.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = low.y; y < high.y; ++y) {
      for (int z = low.z; z < high.z; ++z) {
        for (int x = low.x; x < high.x; ++x) {
          visit(x, y, z);
        }
      }
    }
  }
};

/// Calls visit(point, weight) for the eight points round a place.
template <class Visit>
void for_corners(const glm::vec3& place, const glm::ivec3& size, Visit visit) {
  const glm::vec3 held = glm::clamp(place, glm::vec3(-1), glm::vec3(size));
  const glm::ivec3 low = glm::floor(held);
  CellBox{low, low + 2}.within({glm::ivec3(0), size}).for_each([&](int x, int y, int z) {
    const glm::vec3 near = 1.0F - glm::abs(glm::vec3(x, y, z) - held);
    visit(glm::ivec3(x, y, z), near.x * near.y * near.z);
  });
}

/// Where the cells of a box with a border lie in an array: X fastest, then Z, then Y. So a layer,
/// all that has one Y, is one run of memory. A plane has no border along Z, and a stride of 0.
struct CellLayout {
  CellLayout() = default;
  CellLayout(const glm::ivec3& cells, int border_cells, bool flat);

  [[nodiscard]] int at(int x, int y, int z) const {
    return first + x + y * stride.y + z * stride.z;
  }
  [[nodiscard]] int at(const glm::ivec3& p) const { return at(p.x, p.y, p.z); }
  [[nodiscard]] int axes() const { return stride.z == 0 ? 2 : 3; }
  [[nodiscard]] CellBox inside() const { return {glm::ivec3(0), size}; }
  [[nodiscard]] CellBox with_border() const { return {-border, size + border}; }
  [[nodiscard]] CellBox layer(int y) const { return {{0, y, 0}, {size.x, y + 1, size.z}}; }

  /// Calls task(y) for each layer inside, on up to `jobs` threads.
  void for_layers(int jobs, const std::function<void(int)>& task) const;

  glm::ivec3 size{0};
  glm::ivec3 border{0};
  glm::ivec3 stride{0};
  int first = 0;  ///< the index of cell (0, 0, 0)
  size_t count = 0;
};

}  // namespace pfx
