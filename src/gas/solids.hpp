#pragma once

#include "gas/grid.hpp"
#include "gas/input.hpp"

namespace pfx {

/// The cells that obstacles and the floor close.
class GasSolids {
 public:
  GasSolids(const CellLayout& layout, bool has_floor) : layout_(layout), has_floor_(has_floor) {}

  /// Works them out again if the obstacles have changed, and says whether they had.
  bool update(const std::vector<GasObstacle>& obstacles);

  /// Closes them in the grid, opens all others, and fills the border with the wind.
  void apply(GasGrid& grid, const glm::vec3& wind) const;

  [[nodiscard]] bool any() const { return !clearance_.empty(); }
  /// For each cell, how many steps, diagonal ones too, it is from a closed one. Empty with none.
  [[nodiscard]] const std::vector<uint8_t>& clearance() const { return clearance_; }
  [[nodiscard]] bool is_closed(int index) const { return any() && clearance_[index] == 0; }

 private:
  template <class Visit>
  void for_closed(Visit visit) const;
  void measure_clearance();

  CellLayout layout_;
  bool has_floor_;
  bool is_known_ = false;
  std::vector<GasObstacle> obstacles_;
  std::vector<uint8_t> clearance_;
};

}  // namespace pfx
