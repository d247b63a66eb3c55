#include "gas/detail.hpp"

#include "base/math.hpp"
#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/detail_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

glm::vec3 displaced(const GasDetail& detail, const glm::vec3& place) {
  return place + displacement(detail, place);
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

GasDetail::GasDetail(const GasFrame& frame, float amount)
    : layout(frame.shifts[0].size, 1, false),
      shifts(layout.count),
      corner(frame.shifts[0].corner),
      per_step(1 / frame.shifts[0].step) {
  // In cells: how far a `detail` of 1 moves a point, as a root mean square on each axis.
  constexpr float kShift = 0.42F;
  layout.inside().for_each([&](int x, int y, int z) {
    shifts[layout.at(x, y, z)] = {frame.shifts[0].point(x, y, z), 0, frame.shifts[1].point(x, y, z),
                                  0};
  });
  weights = shift_weights(frame.facts.detail_phase) * (kShift * amount);
}

glm::vec2 shift_weights(float phase) {
  const portable::SinCos turn = portable::sin_cos_turns(phase);
  return {turn.sin, turn.cos};
}

void count_finer(GasFrame& frame, int times) {
  const glm::ivec3 scale(times, times, frame.facts.cells.z == 1 ? 1 : times);
  frame.facts.cells *= scale;
  frame.facts.sums *= scale.x * scale.y * scale.z;
  for (GasField* field : {&frame.velocity, &frame.shifts[0], &frame.shifts[1]}) {
    field->corner = (field->corner + 0.5F) * glm::vec3(scale) - 0.5F;
    field->step *= static_cast<float>(times);
    field->unit *= times;
  }
}

GasFrame with_detail(const GasFrame& frame, float amount, int jobs) {
  if (frame.matter.values.empty()) {
    GasFrame empty = frame;
    count_finer(empty, 2);
    return empty;
  }
  const GasDetail detail(frame, amount);
  const glm::ivec3 axes(1, 1, frame.facts.cells.z == 1 ? 0 : 1);
  const CellBox gas = frame.box();
  const glm::ivec3 margin = axes * (2 + static_cast<int>(amount));
  CellBox box{gas.low - margin, gas.high + margin};
  box = frame.facts.is_endless != 0 ? box : box.within({glm::ivec3(0), frame.facts.cells});
  const glm::ivec3 low = box.low * (1 + axes);
  const glm::ivec3 size = box.size() * (1 + axes);
  const CellLayout layout(size, 0, false);
  std::vector<glm::vec3> matter(layout.count);
  std::vector<glm::vec3> dye(frame.dye.values.empty() ? 0 : layout.count);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::vec3 place =
          (glm::vec3(low + glm::ivec3(x, y, z)) - 0.5F) / 2.0F * glm::vec3(axes);
      const glm::vec3 from =
          PFX_DISPATCH(displaced)(detail, place) * glm::vec3(axes) - frame.matter.corner;
      matter[layout.at(x, y, z)] = frame.matter.sharply_at(from);
      if (!dye.empty()) {
        const glm::vec4 sum = frame.dyed_smoke_at(from);
        dye[layout.at(x, y, z)] = glm::vec3(sum) / std::max(sum.w, 1e-20F);
      }
    });
  });
  const auto field_of = [&](const std::vector<glm::vec3>& values) {
    return GasField::of(low, 1, values.empty() ? glm::ivec3(0) : size, jobs,
                        [&](int y, int z, glm::vec3* out) {
                          std::copy_n(&values[layout.at(0, y, z)], size.x, out);
                        });
  };
  GasFrame finer{frame.facts, field_of(matter), frame.velocity, {}, field_of(dye)};
  count_finer(finer, 2);
  return finer;
}

}  // namespace pfx
#endif
