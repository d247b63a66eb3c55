#include "gas/coarsen.hpp"

namespace pfx {

GasFrame coarsened(const GasFrame& frame, int times, int jobs) {
  const glm::ivec3 scale(times, times, frame.facts.cells.z == 1 ? 1 : times);
  const CellBox fine = frame.box();
  const CellBox box{divided_down(fine.low, scale), divided_down(fine.high - 1, scale) + 1};
  const CellLayout layout(box.size(), 0, false);
  const bool has_dye = !frame.dye.values.empty();
  std::vector<glm::vec3> matter(layout.count, glm::vec3(0));
  std::vector<glm::vec3> dye(has_dye ? layout.count : 0, glm::vec3(0));
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::ivec3 low = (box.low + glm::ivec3(x, y, z)) * scale;
      const int i = layout.at(x, y, z);
      glm::vec3 sum(0);
      CellBox{low, low + scale}.within(fine).moved(-fine.low).for_each([&](int u, int v, int w) {
        const glm::vec3 cell = frame.matter.point(u, v, w);
        sum += cell;
        if (has_dye) {
          dye[i] += frame.dye.point(u, v, w) * cell.x;
        }
      });
      matter[i] = sum / static_cast<float>(scale.x * scale.y * scale.z);
      if (has_dye) {
        dye[i] /= std::max(sum.x, 1e-20F);
      }
    });
  });
  GasFrame coarse{.facts = frame.facts,
                  .matter = GasField::of(box.low, layout, matter, jobs),
                  .velocity = frame.velocity,
                  .dye = GasField::of(box.low, layout, dye, jobs)};
  coarse.facts.cells = glm::max((frame.facts.cells + scale / 2) / scale, glm::min(scale, 2));
  coarse.velocity.corner = (frame.velocity.corner + 0.5F) / glm::vec3(scale) - 0.5F;
  coarse.velocity.step /= static_cast<float>(times);
  coarse.velocity.unit /= times;
  return coarse;
}

}  // namespace pfx
