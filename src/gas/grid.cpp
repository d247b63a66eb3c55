#include "gas/grid.hpp"

#include <numeric>

#include "base/threads.hpp"

namespace pfx {

CellLayout::CellLayout(const glm::ivec3& cells, int border_cells, bool flat)
    : size(cells), border(border_cells, border_cells, flat ? 0 : border_cells) {
  const glm::ivec3 whole = size + 2 * border;
  stride = {1, whole.x * whole.z, flat ? 0 : whole.x};
  first = border.x + border.y * stride.y + border.z * stride.z;
  count = static_cast<size_t>(stride.y) * whole.y;
}

void CellLayout::for_layers(int jobs, const std::function<void(int)>& task) const {
  constexpr int kCellsPerTask = 8192;  // fewer take less time than handing them to a thread
  const int each = (kCellsPerTask + stride.y - 1) / stride.y;
  parallel_for((size.y + each - 1) / each, jobs, [&](size_t group) {
    const int begin = static_cast<int>(group) * each;
    for (int y = begin; y < std::min(begin + each, size.y); ++y) {
      task(y);
    }
  });
}

double CellLayout::sum_layers(int jobs, const std::function<double(int)>& task) const {
  std::vector<double> sums(size.y);
  for_layers(jobs, [&](int y) { sums[y] = task(y); });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

CellBox GasGrid::near_gas(int y, int reach) const {
  CellBox box;
  for (int other = std::max(y - reach, 0); other <= std::min(y + reach, layout.size.y - 1);
       ++other) {
    box.add(occupied[other]);
  }
  return box.empty() ? box : box.grown(reach).within(layout.layer(y));
}

}  // namespace pfx
