#include "render/volumes/medium.hpp"

#include "gas/frame.hpp"
#include "sim/volumes/sight.hpp"

namespace pfx {
namespace {

/// A whole ray through this would stay under a level.
constexpr float kClearAir = 2e-5F;
/// Denser than this looks the same, and sums of it stay finite.
constexpr float kDensest = 1e4F;

/// For each cell from `first` on along an axis, what the box's sides leave of the gas.
std::vector<float> fades_along(int axis, int first, int count, const VolumeState& volume) {
  const GasFrame::Facts& facts = volume.gas->facts;
  const auto side = static_cast<float>(facts.cells[axis]);
  const float width = static_cast<float>(volume.spec->edge_fade.value_or(kEdgeFade)) * side;
  std::vector<float> fades(count, 1);
  for (int end = 0; end < 2 && width > 0 && facts.has_box != 0; ++end) {
    for (int i = 0; i < count && (facts.closed_sides >> (2 * axis + end) & 1U) == 0; ++i) {
      const float place = static_cast<float>(first + i) + 0.5F;
      fades[i] *= glm::smoothstep(0.0F, width, end == 0 ? place : side - place);
    }
  }
  return fades;
}

/// Rays read the light of the clear cells round the smoke too, so those take its colour.
void spread_colors(Medium& medium, int jobs) {
  const CellLayout& layout = medium.layout;
  std::vector<glm::vec4> sums(layout.count);
  for (size_t i = 0; i < sums.size(); ++i) {
    sums[i] = glm::vec4(medium.colors[i], 1) * medium.matter[i].x;
  }
  std::vector<glm::vec4> wider(layout.count, glm::vec4(0));
  for (int axis = 0; axis < layout.axes(); ++axis) {
    const glm::ivec3 rim = glm::ivec3(glm::mat3(2)[axis]);
    const int s = layout.stride[axis];
    layout.for_layers(jobs, [&](int layer) {
      layout.layer(layer).within({rim, layout.size - rim}).for_each([&](int x, int y, int z) {
        const int i = layout.at(x, y, z);
        wider[i] = sums[i] + (sums[i - s] + sums[i + s]) * 0.02F +
                   (sums[i - 2 * s] + sums[i + 2 * s]) * 1e-3F;
      });
    });
    std::swap(sums, wider);
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    medium.colors[i] = glm::vec3(sums[i]) / std::max(sums[i].w, 1e-30F);
  }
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
  const double roughness = gas.shifts[0].values.empty() ? 0 : volume.spec->detail;
  const glm::ivec3 margin =
      glm::ivec3(1, 1, flat ? 0 : 1) * (kMargin + static_cast<int>(roughness));
  const CellBox box = gas.box();
  const glm::ivec3 wraps(gas.facts.wraps & 1U, gas.facts.wraps >> 1, 0);
  const glm::ivec3 more = wraps * box.size() / 2;  // whose shadows fall on it
  layout = CellLayout(box.size() + 2 * (margin + more), 0, flat);
  corner = box.low - margin - more;
  own = {wraps * (margin + more), layout.size - wraps * (margin + more)};
  to_world = volume.to_world() * Transform{corner};
  flame_depth = std::min(static_cast<float>(*volume.spec->fire.density *
                                            (flat ? volume.spec->depth() : volume.grid.scale)),
                         kDensest);

  const auto fades_of = [&](int axis) {
    return fades_along(axis, corner[axis], layout.size[axis], volume);
  };
  const std::array fades{fades_of(0), fades_of(1), fades_of(2)};
  const float extinction = extinction_of(volume);
  matter.resize(layout.count, glm::vec2(0));
  colors.resize(gas.dye.values.empty() ? 0 : layout.count, glm::vec3(0));
  blocks = CellLayout((layout.size + kBlock - 1) / kBlock, 1, flat);
  samples.resize(blocks.count);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).within({margin, layout.size - margin}).for_each([&](int x, int y, int z) {
      glm::ivec3 p = glm::ivec3(x, y, z) - margin - more;
      p += box.size() * (glm::ivec3(glm::lessThan(p, glm::ivec3(0))) -
                         glm::ivec3(glm::greaterThanEqual(p, box.size())));
      const glm::vec3 stored = gas.matter.point(p.x, p.y, p.z);
      const float fade = fades[0][x] * fades[1][y] * fades[2][z];
      if (!colors.empty()) {
        colors[layout.at(x, y, z)] = gas.dye.point(p.x, p.y, p.z);
      }
      // Thick smoke would stay opaque through a gentler fade, and end in a straight edge.
      matter[layout.at(x, y, z)] = {std::min(stored.x * extinction * fade * fade * fade, kDensest),
                                    stored.y * fade};
    });
  });
  blocks.for_layers(jobs, [&](int layer) { count_samples(*this, layer); });
  if (!colors.empty()) {
    spread_colors(*this, jobs);
  }
  has_smoke = gas.matter.unit.x * extinction > 0;
  has_fire = gas.matter.unit.y * INT16_MAX > ramp.darkest();
  spread_blocks(blocks, samples);
  if (!gas.shifts[0].values.empty()) {
    detail.emplace(gas, static_cast<float>(volume.spec->detail));
    for (int i = 0; i < static_cast<int>(std::ceil(volume.spec->detail / kBlock)); ++i) {
      spread_blocks(blocks, samples);
    }
  }
  shade.resize(layout.count + 1, glm::vec3(0));
}

}  // namespace pfx
