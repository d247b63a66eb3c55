#include "render/volumes/medium.hpp"

#include "base/math.hpp"
#include "gas/frame.hpp"
#include "sim/volumes/sight.hpp"

namespace pfx {
namespace {

/// A whole ray through this would stay under a level.
constexpr float kClearAir = 2e-5F;
/// Denser than this looks the same, and sums of it stay finite.
constexpr float kDensest = 1e4F;
/// In cells: how far a `detail` of 1 moves a point, as a root mean square on each axis.
constexpr float kDetailShift = 0.42F;

/// For each cell along an axis, what the sides leave of the gas.
std::vector<float> fades_along(int axis, const VolumeState& volume) {
  const GasFrame::Facts& facts = volume.gas->facts;
  const int count = facts.cells[axis];
  const auto width = static_cast<float>(volume.spec->edge_fade.value_or(kEdgeFade) * count);
  std::vector<float> fades(count, 1);
  for (int end = 0; end < 2 && width > 0 && facts.has_box != 0; ++end) {
    for (int i = 0; i < count && (facts.closed_sides >> (2 * axis + end) & 1U) == 0; ++i) {
      fades[end == 0 ? i : count - 1 - i] *=
          glm::smoothstep(0.0F, width, static_cast<float>(i) + 0.5F);
    }
  }
  return fades;
}

MediumDetail make_detail(const VolumeState& volume, const glm::ivec3& corner) {
  const GasField& first = volume.gas->shifts[0];
  MediumDetail detail{.layout = CellLayout(first.size, 1, false),
                      .corner = first.corner - glm::vec3(corner),
                      .anchor = corner};
  detail.shifts.resize(detail.layout.count);
  detail.layout.inside().for_each([&](int x, int y, int z) {
    detail.shifts[detail.layout.at(x, y, z)] = {volume.gas->shifts[0].point(x, y, z), 0,
                                                volume.gas->shifts[1].point(x, y, z), 0};
  });
  // Their squares add up to 1, so the detail does not pulse, and they pass through 0, so it does
  // not halt there.
  const portable::SinCos turn = portable::sin_cos_turns(volume.gas->facts.detail_phase);
  detail.weights =
      glm::vec2(turn.sin, turn.cos) * (kDetailShift * static_cast<float>(volume.spec->detail));
  return detail;
}

/// The filter leaves nothing finer than a cell, so one sample a step will do, but for a sharp rise
/// in opacity or glow. That would show as rings.
void count_samples(Medium& medium, int layer) {
  constexpr glm::vec2 kSmoothChange(0.3F, 0.2F);
  const CellLayout& layout = medium.layout;
  const int fewest = medium.state->gas->shifts[0].values.empty() ? 1 : 2;
  const CellBox slab{{0, layer * Medium::kBlock, 0},
                     {layout.size.x, (layer + 1) * Medium::kBlock, layout.size.z}};
  slab.within(layout.inside()).for_each([&](int x, int y, int z) {
    const glm::vec2* cell = &medium.matter[layout.at(x, y, z)];
    const bool glows = cell->y > medium.ramp.darkest();
    if (cell->x > kClearAir || glows) {
      glm::vec2 lowest = *cell;
      for (int axis = 0; axis < 3; ++axis) {
        lowest = glm::min(lowest, glm::min(cell[layout.stride[axis]], cell[-layout.stride[axis]]));
      }
      const glm::vec2 rise = (*cell - lowest) / kSmoothChange;
      const float sharpness = std::max(rise.x, glows ? rise.y : 0);
      uint8_t& samples = medium.samples[medium.blocks.at(glm::ivec3(x, y, z) / Medium::kBlock)];
      samples = static_cast<uint8_t>(std::max({int{samples}, fewest,
                                               sharpness > 3   ? 3
                                               : sharpness > 1 ? 2
                                                               : 1}));
    }
  });
}

/// Gives each block as many samples as any beside it has.
void spread_blocks(const CellLayout& blocks, std::vector<uint8_t>& samples) {
  for (int axis = 0; axis < blocks.axes(); ++axis) {
    const std::vector<uint8_t> before = samples;
    const size_t stride = blocks.stride[axis];
    for (size_t i = stride; i + stride < samples.size(); ++i) {
      samples[i] = std::max({before[i - stride], before[i], before[i + stride]});
    }
  }
}

}  // namespace

Medium::Medium(const VolumeState& volume, int jobs)
    : state(&volume), ramp(volume.spec->fire, volume.time) {
  const GasFrame& gas = *volume.gas;
  const bool flat = gas.facts.cells.z == 1;
  const glm::ivec3 margin =
      glm::ivec3(1, 1, flat ? 0 : 1) * (kMargin + static_cast<int>(volume.spec->detail));
  const CellBox box = gas.box();
  layout = CellLayout(box.size() + 2 * margin, 0, flat);
  corner = box.low - margin;
  to_world = volume.to_world() * Transform{corner};
  flame_depth = std::min(static_cast<float>(*volume.spec->fire.density *
                                            (flat ? volume.spec->depth() : volume.grid.scale)),
                         kDensest);

  const std::array fades{fades_along(0, volume), fades_along(1, volume), fades_along(2, volume)};
  const float extinction = extinction_of(volume);
  matter.resize(layout.count, glm::vec2(0));
  blocks = CellLayout((layout.size + kBlock - 1) / kBlock, 1, flat);
  samples.resize(blocks.count);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).within({margin, layout.size - margin}).for_each([&](int x, int y, int z) {
      const glm::vec3 stored = gas.matter.point(x - margin.x, y - margin.y, z - margin.z);
      const float fade = fades[0][x + corner.x] * fades[1][y + corner.y] * fades[2][z + corner.z];
      // Thick smoke would stay opaque through a gentler fade, and end in a straight edge.
      matter[layout.at(x, y, z)] = {std::min(stored.x * extinction * fade * fade * fade, kDensest),
                                    stored.y * fade};
    });
  });
  blocks.for_layers(jobs, [&](int layer) { count_samples(*this, layer); });
  has_smoke = gas.matter.unit.x * extinction > 0;
  has_fire = gas.matter.unit.y * INT16_MAX > ramp.darkest();
  spread_blocks(blocks, samples);
  if (!gas.shifts[0].values.empty()) {
    detail = make_detail(volume, corner);
    for (int i = 0; i < static_cast<int>(std::ceil(volume.spec->detail / kBlock)); ++i) {
      spread_blocks(blocks, samples);
    }
  }
  shade.resize(layout.count + 1, glm::vec3(0));
}

}  // namespace pfx
