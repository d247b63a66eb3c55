#include "gas/detail.hpp"

#include "base/math.hpp"
#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "gas/detail_kernels.cpp"
#include <hwy/foreach_target.h>

#include "gas/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void find_offsets(const GasDetail& detail, const glm::ivec3& start,
                              std::span<glm::vec4> row) {
  constexpr size_t kPiece = 64;
  std::array<std::array<glm::vec4, kPiece>, 2> shifts;
  for (size_t x = 0; x < row.size(); x += kLanes) {
    const glm::ivec3 first = start + glm::ivec3(x, 0, 0);
    const Float3 here(lane_numbers() + first.x, first.y, first.z);
    Float4 sum = Float(0);
    Float wisps = 0;
    for (int set = 0; set < 2; ++set) {
      if (x % kPiece == 0) {
        detail.shifts[set].read(first,
                                std::span(shifts[set]).first(std::min(kPiece, row.size() - x)));
      }
      const Float4 shift = load_vectors(&shifts[set][x % kPiece]);
      const Float3 carried =
          (here + Float3(shift)) * GasDetail::kFrequency + 7.5F * static_cast<float>(set);
      sum = sum + noise_in_row(detail.noise, carried) * Float4(Float(detail.weights[set]));
      wisps = wisps + shift.w * (detail.weights[set] * detail.weights[set]);
    }
    store_vectors({Float3(sum) * detail.reach, wisps + sum.w * 0.1F}, &row[x]);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

GasDetail::GasDetail(const GasFrame& frame, float amount, int jobs) {
  // In cells: how far a `detail` of 1 moves a point, as a root mean square on each axis.
  constexpr float kShift = 0.5F;
  constexpr float kWispsASide = 7;
  const glm::mat3 askew(0.36F, 0.48F, -0.8F, -0.8F, 0.6F, 0, 0.48F, 0.64F,
                        0.6F);  // or the noise's lattice would show
  const GasNoise wisps(1, NoiseTime::at(frame.facts.wisp_time, 0.25, frame.facts.wisp_period));
  const glm::ivec3& cells = frame.facts.cells;
  const float frequency = kWispsASide / static_cast<float>(std::max({cells.x, cells.y, cells.z}));
  for (size_t set = 0; set < 2; ++set) {
    shifts[set] = Lattice<glm::vec4>::like(
        frame.shifts[set], jobs, [&](const glm::vec3& place, const glm::vec3& shift) {
          return glm::vec4(shift, wisps.at(askew * (place + shift) * frequency).w);
        });
  }
  weights = shift_weights(frame.facts.detail_phase);
  reach = kShift * amount;
}

void GasDetail::offsets(const glm::ivec3& start, std::span<glm::vec4> row) const {
  PFX_DISPATCH(find_offsets)(*this, start, row);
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
  const GasDetail detail(frame, amount, jobs);
  const glm::ivec3 axes(1, 1, frame.facts.cells.z == 1 ? 0 : 1);
  const CellBox gas = frame.box();
  const glm::ivec3 margin = axes * (2 + static_cast<int>(amount));
  CellBox box{gas.low - margin, gas.high + margin};
  box = frame.facts.is_endless != 0 ? box : box.within({glm::ivec3(0), frame.facts.cells});
  const glm::ivec3 low = box.low * (1 + axes);
  const glm::ivec3 size = box.size() * (1 + axes);
  Lattice<glm::vec4> offsets((box.size() + 2 * axes + glm::ivec3(kLanes - 1, 0, 0)) /
                                 glm::ivec3(kLanes, 1, 1) * glm::ivec3(kLanes, 1, 1),
                             box.low - axes, 1);
  offsets.layout.for_layers(jobs, [&](int y) {
    for (int z = 0; z < offsets.layout.size.z; ++z) {
      detail.offsets(
          box.low - axes + glm::ivec3(0, y, z),
          std::span(offsets.points).subspan(offsets.layout.at(0, y, z), offsets.layout.size.x));
    }
  });
  const CellLayout layout(size, 0, false);
  std::vector<glm::vec3> matter(layout.count);
  std::vector<glm::vec3> dye(frame.dye.values.empty() ? 0 : layout.count);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::vec3 place =
          (glm::vec3(low + glm::ivec3(x, y, z)) - 0.5F) / 2.0F * glm::vec3(axes);
      glm::vec3 from = place - frame.matter.corner;
      for_corners(
          place - offsets.corner, offsets.layout.size, [&](const glm::ivec3& cell, float weight) {
            from += glm::vec3(offsets.points[offsets.layout.at(cell)]) * glm::vec3(axes) * weight;
          });
      matter[layout.at(x, y, z)] = frame.matter.sharply_at(from);
      if (!dye.empty()) {
        const glm::vec4 sum = frame.dyed_smoke_at(from);
        dye[layout.at(x, y, z)] = glm::vec3(sum) / std::max(sum.w, 1e-20F);
      }
    });
  });
  GasFrame finer{frame.facts,
                 GasField::of(low, layout, matter, jobs),
                 frame.velocity,
                 {},
                 GasField::of(low, layout, dye, jobs)};
  count_finer(finer, 2);
  return finer;
}

}  // namespace pfx
#endif
