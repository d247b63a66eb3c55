#include "sim/density.hpp"

#include <algorithm>

namespace pfx {
namespace {

/// The place, in cells, at which running sums reach a share of their total.
double place_of_share(const std::vector<double>& sums, double share) {
  const double wanted = share * sums.back();
  const auto after = std::upper_bound(sums.begin() + 1, sums.end() - 1, wanted);
  return static_cast<double>(after - sums.begin() - 1) +
         (wanted - after[-1]) / (*after - after[-1]);
}

}  // namespace

DensityMap::DensityMap(Size grid, const std::function<double(const Vec2&)>& density) {
  for (int y = 0; y < grid.y; ++y) {
    std::vector<double>& row = rows_.emplace_back(1, 0.0);
    for (int x = 0; x < grid.x; ++x) {
      // No cell is quite empty, so that none divides by 0.
      row.push_back(row.back() + density((Vec2(x, y) + 0.5) / Vec2(grid)) + 1e-9);
    }
    totals_.push_back(totals_.back() + row.back());
  }
}

Vec2 DensityMap::operator()(const Vec2& point) const {
  const double y = place_of_share(totals_, point.y);
  const std::vector<double>& row = rows_[std::min(static_cast<size_t>(y), rows_.size() - 1)];
  return Vec2(place_of_share(row, point.x), y) / Vec2(row.size() - 1, rows_.size());
}

}  // namespace pfx
