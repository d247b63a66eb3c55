// The flow is steered first, and only in its larger swirls, which the smaller ones then follow.
// From there on, what the sources give takes the same way as in the goal. Older gas is replaced
// patch by patch, so that the whole is never a mean of two plumes, which would show as a loss of
// contrast.
#include "gas/steering.hpp"

#include <algorithm>

#include "gas/capture.hpp"

namespace pfx {
namespace {

/// Shares of the whole steering.
constexpr float kFlowEnd = 0.45F;
constexpr float kMatterStart = 0.35F;
constexpr float kPatchTime = 0.2F;

/// What to take of the difference that is left, for it to fall smoothly to 0 between two times.
float share_to_take(float from, float to, float start, float end) {
  const auto left = [&](float time) { return 1 - glm::smoothstep(start, end, time); };
  return left(from) > 0 ? 1 - left(to) / left(from) : 1;
}

void steer_flow(GasGrid& grid, const GasField& goal, float share, int jobs) {
  const CellLayout& layout = grid.layout;
  const GasField own = capture_velocity(grid, layout.inside(), static_cast<int>(goal.step), jobs);
  const GasField change =
      GasField::of(goal.corner, goal.step, goal.size, jobs, [&](int y, int z, glm::vec3* out) {
        for (int x = 0; x < goal.size.x; ++x) {
          out[x] = (goal.point(x, y, z) - own.point(x, y, z)) * share;
        }
      });
  layout.for_layers(jobs, [&](int y) {
    std::vector<glm::vec3> row(goal.size.x);
    for (int z = 0; z < layout.size.z; ++z) {
      for (int x = 0; x < goal.size.x; ++x) {
        row[x] = change.at({goal.corner.x + goal.step * static_cast<float>(x), y, z});
      }
      for (int x = 0; x < layout.size.x; ++x) {
        const int other = std::clamp(x / 2 + (x % 2 == 0 ? -1 : 1), 0, goal.size.x - 1);
        GasCell& cell = grid.at(x, y, z);
        cell.velocity += glm::mix(row[x / 2], row[other], 0.25F) * cell.open;
      }
    }
  });
}

}  // namespace

void steer_gas(GasGrid& grid, const GasFrame& goal, float from, float to, const GasNoise& noise,
               int jobs) {
  steer_flow(grid, goal.velocity, share_to_take(from, to, 0, kFlowEnd), jobs);
  if (to <= kMatterStart) {
    return;
  }
  const CellLayout& layout = grid.layout;
  const CellBox box = goal.box();
  const float frequency = 8.0F / static_cast<float>(std::max(layout.size.x, layout.size.y));
  layout.for_layers(jobs, [&](int layer) {
    grid.occupied[layer].add(box.within(layout.layer(layer)));
    grid.occupied[layer].for_each([&](int x, int y, int z) {
      const glm::ivec3 place(x, y, z);
      const glm::ivec3 inner = place - box.low;
      const bool has_goal = !box.within({place, place + 1}).empty();
      const glm::vec3 wanted =
          has_goal ? goal.matter.point(inner.x, inner.y, inner.z) : glm::vec3(0);
      if (GasCell& cell = grid.at(x, y, z); cell.matter() != wanted && cell.open != 0) {
        const float turn =
            std::clamp(0.5F + noise.at(glm::vec3(place) * frequency).x / 3, 0.0F, 1.0F);
        const float start = glm::mix(kMatterStart, 1 - kPatchTime, turn);
        cell.set_matter(
            glm::mix(cell.matter(), wanted, share_to_take(from, to, start, start + kPatchTime)));
      }
    });
  });
}

}  // namespace pfx
