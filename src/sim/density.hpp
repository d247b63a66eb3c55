#pragma once

#include <functional>

#include "scene/values.hpp"

namespace pfx {

/// Moves evenly spread points of the unit square so that they follow a density. Neighbours stay
/// neighbours, so evenly spaced places stay in their order.
class DensityMap {
 public:
  /// The density is taken at the middle of each cell of the grid.
  DensityMap(Size grid, const std::function<double(const Vec2&)>& density);

  [[nodiscard]] Vec2 operator()(const Vec2& point) const;

 private:
  std::vector<std::vector<double>> rows_;  ///< running sums, from 0
  std::vector<double> totals_{0};          ///< the same, of whole rows
};

}  // namespace pfx
