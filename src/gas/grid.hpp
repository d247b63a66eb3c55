// The cells of a gas, and the ways to walk over them.
#pragma once

#include <functional>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace pfx {

/// One vector register wide, so that a single interpolation moves all that a cell holds.
struct alignas(32) GasCell {
  glm::vec3 velocity{0};
  float expansion = 0;  ///< the divergence that the flow is to have here
  float smoke = 0;
  float heat = 0;
  float fuel = 0;
  float open = 1;  ///< 0 in an obstacle, whose velocity the cell then holds

  [[nodiscard]] bool has_gas() const { return smoke + heat + fuel > 0; }
  [[nodiscard]] glm::vec3 matter() const { return {smoke, heat, fuel}; }
  void set_matter(const glm::vec3& matter) {
    smoke = matter.x;
    heat = matter.y;
    fuel = matter.z;
  }
};

/// The cells from `low` up to, and without, `high`.
struct CellBox {
  glm::ivec3 low{1 << 30};
  glm::ivec3 high{-(1 << 30)};

  [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y || low.z >= high.z; }
  [[nodiscard]] glm::ivec3 size() const { return empty() ? glm::ivec3(0) : high - low; }
  [[nodiscard]] CellBox grown(int margin) const { return {low - margin, high + margin}; }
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
  /// The same, and adds up what they return in an order that no number of threads changes.
  double sum_layers(int jobs, const std::function<double(int)>& task) const;

  glm::ivec3 size{0};
  glm::ivec3 border{0};
  glm::ivec3 stride{0};
  int first = 0;  ///< the index of cell (0, 0, 0)
  size_t count = 0;
};

struct GasGrid {
  /// Cubic interpolation reads two cells each way. The border holds the air outside.
  static constexpr int kBorder = 2;

  GasGrid() = default;
  explicit GasGrid(const glm::ivec3& size)
      : layout(size, kBorder, size.z == 1), cells(layout.count), occupied(size.y) {}

  [[nodiscard]] GasCell& at(int x, int y, int z) { return cells[layout.at(x, y, z)]; }
  [[nodiscard]] const GasCell& at(int x, int y, int z) const { return cells[layout.at(x, y, z)]; }
  /// The part of layer y that is within `reach` cells of gas.
  [[nodiscard]] CellBox near_gas(int y, int reach) const;

  CellLayout layout;
  std::vector<GasCell> cells;
  std::vector<CellBox> occupied;  ///< for each layer, a box around its smoke, heat and fuel
};

}  // namespace pfx
