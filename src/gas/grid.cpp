#include "gas/grid.hpp"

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

}  // namespace pfx
