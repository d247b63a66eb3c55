#include "render/volumes/medium.hpp"

#include "gas/coarsen.hpp"
#include "gas/detail.hpp"
#include "render/shading/one_lane.hpp"
#include "render/volumes/fire_glow.hpp"
#include "render/volumes/sampling_plan.hpp"
#include "scene/track.hpp"
#include "sim/volumes/sight.hpp"
#include "sim/volumes/volume_run.hpp"
#include "world/pose.hpp"

namespace pfx {
namespace {

/// Denser than this looks the same, and sums of it stay finite.
constexpr float kDensest = 1e4F;

VolumeState with_coarser_cells(VolumeState volume, int times, int jobs) {
  if (times > 1) {
    volume.grid = volume.grid * inverse(finer_cells(times, volume.gas->facts.cells.z == 1));
    volume.gas = std::make_shared<GasFrame>(coarsened(*volume.gas, times, jobs));
  }
  return volume;
}

/// Along one axis, for each of a medium's cells: which point of the frame it is, or -1; and what
/// the box's sides leave of the gas there.
struct Axis {
  Axis(const Medium& medium, int axis, int margin) {
    const GasFrame& gas = *medium.state.gas;
    const auto side = static_cast<float>(gas.facts.cells[axis]);
    const float width = static_cast<float>(medium.spec().edge_fade.value_or(kEdgeFade)) * side;
    const int count = gas.matter.size[axis];
    const bool wraps = (gas.facts.wraps >> axis & 1U) != 0;
    for (int i = 0; i < medium.layout.size[axis]; ++i) {
      const int cell = medium.corner[axis] + i;
      const int point = cell - gas.box().low[axis];
      const bool is_in = wraps ? i >= margin && i < medium.layout.size[axis] - margin
                               : point >= 0 && point < count;
      points.push_back(is_in ? (point % count + count) % count : -1);
      float fade = 1;
      for (int end = 0; end < 2 && width > 0 && gas.facts.has_box != 0; ++end) {
        const float place = static_cast<float>(cell) + 0.5F;
        if ((gas.facts.closed_sides >> (2 * axis + end) & 1U) == 0) {
          fade *= glm::smoothstep(0.0F, width, end == 0 ? place : side - place);
        }
      }
      fades.push_back(is_in ? fade : 0);
    }
  }

  std::vector<int> points;
  std::vector<float> fades;
};

using Axes = std::array<Axis, 3>;

void read_matter(Medium& medium, const Axes& axes, int jobs) {
  const CellLayout& layout = medium.layout;
  const GasField& field = medium.state.gas->matter;
  const float extinction = extinction_of(medium.state);
  medium.matter = cell_array<glm::vec2>(layout);
  layout.for_layers(jobs, [&](int y) {
    for (int z = 0; z < layout.size.z; ++z) {
      glm::vec2* row = &medium.matter[layout.at(0, y, z)];
      std::fill_n(row, layout.size.x, glm::vec2(0));
      const float across = axes[1].fades[y] * axes[2].fades[z];
      if (across == 0) {
        continue;
      }
      const auto* stored =
          &field.values[field.size.x * (axes[2].points[z] +
                                        static_cast<size_t>(field.size.z) * axes[1].points[y])];
      for (int x = 0; x < layout.size.x; ++x) {
        const auto& point = stored[std::max(axes[0].points[x], 0)];
        if (point[0] != 0 || point[1] != 0) {
          // Thick smoke would stay opaque through a gentler fade, and end in a straight edge.
          const float fade = across * axes[0].fades[x];
          row[x] = {std::min(static_cast<float>(point[0]) * field.unit.x * extinction * fade *
                                 fade * fade,
                             kDensest),
                    static_cast<float>(point[1]) * field.unit.y * fade};
        }
      }
    }
  });
}

/// A field's point in a cell of the medium.
glm::vec3 point_in(const GasField& field, const Axes& axes, const glm::ivec3& cell) {
  const glm::ivec3 point(axes[0].points[cell.x], axes[1].points[cell.y], axes[2].points[cell.z]);
  return (point.x | point.y | point.z) < 0 ? glm::vec3(0) : field.point(point.x, point.y, point.z);
}

/// Rays read the light of the clear cells round the smoke too, so those take its colour.
void read_colors(Medium& medium, const Axes& axes, int jobs) {
  const CellLayout& layout = medium.layout;
  CellArray<glm::vec4>& sums = medium.colors = cell_array<glm::vec4>(layout);
  medium.fill(sums.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
    for (int x = 0; x < row.count; ++x) {
      const glm::vec3 dye = point_in(medium.state.gas->dye, axes, row.start + glm::ivec3(x, 0, 0));
      out[x] = glm::vec4(dye, 1) * medium.matter[row.index + x].x;
    }
  });
  for (int axis = 0; axis < layout.axes(); ++axis) {
    const int s = layout.stride[axis];
    const int last = static_cast<int>(layout.count) - 1;
    medium.fill(medium.shade.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
      const auto pair = [&](int i, int apart) {
        return sums[std::max(i - apart, 0)] + sums[std::min(i + apart, last)];
      };
      for (int x = 0, i = row.index; x < row.count; ++x, ++i) {
        const glm::vec4 sum = sums[i] + pair(i, s) * 0.02F + pair(i, 2 * s) * 1e-3F;
        out[x] = axis + 1 < layout.axes() ? sum : sum / std::max(sum.w, 1e-30F);
      }
    });
    std::swap(sums, medium.shade);
  }
}

/// The fuel over the heat, with which the richest source starts.
float fresh_mixture(const Volume& spec) {
  double most = 0;
  for (const VolumeSource& source : spec.sources) {
    const auto peak = [](const Track<double>& track) {
      return std::ranges::max(track.keys, {}, &Key<double>::value).value;
    };
    most = std::max(most, peak(source.fuel) / std::max(peak(source.heat), double{kDarkestHeat}));
  }
  return most > 0 ? static_cast<float>(most) : 1;
}

/// Where smoke is thin, it is gathered into the sheets on which the detail's wisp noise is 1.
void tear_into_wisps(Medium& medium, const Medium::Row& row, std::span<const glm::vec4> offsets) {
  constexpr float kThinDepth = 10;  // along the box's longest side
  constexpr float kSharpness = 9;
  constexpr float kMeanRidge = 0.128F;  // of a normal noise
  const auto wisps = static_cast<float>(*medium.spec().wisps);
  const float per_thin =
      medium.is_flat() ? 1 : static_cast<float>(medium.longest_side()) / kThinDepth;
  glm::vec2* cells = &medium.matter[row.index];
  for (int x = 0; x < row.count; ++x) {
    const float thickness = cells[x].x * per_thin;
    const float off = 1 + kSharpness * (offsets[x].w - 1) * (offsets[x].w - 1);
    cells[x].x *= 1 + wisps * (1 / (off * off * kMeanRidge) - 1) / (1 + thickness * thickness);
  }
}

void find_offsets(Medium& medium, const Axes& axes, int jobs) {
  const GasFrame& gas = *medium.state.gas;
  const float blue = medium.has_fire ? static_cast<float>(medium.spec().fire.blue) : 0;
  std::optional<GasDetail> detail;
  if (!gas.shifts[0].values.empty()) {
    detail.emplace(gas, static_cast<float>(medium.spec().detail), jobs);
  } else if (blue == 0) {
    return;
  }
  // Fuel burns away exponentially as it rises.
  const float fresh = fresh_mixture(medium.spec()) * shading::attenuation(4.5F * blue);
  medium.offsets = cell_array<glm::vec4>(medium.layout);
  medium.fill(medium.offsets.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
    if (detail) {
      detail->offsets(row.start + medium.corner, out);
      tear_into_wisps(medium, row, out);
    } else {
      std::ranges::fill(out, glm::vec4(0));
    }
    for (int x = 0; x < row.count && blue > 0; ++x) {
      const glm::vec3 cell = point_in(gas.matter, axes, row.start + glm::ivec3(x, 0, 0));
      out[x].w = glm::smoothstep(0.3F * fresh, 1.8F * fresh, cell.z / std::max(cell.y, 1e-3F));
    }
  });
}

}  // namespace

Medium::Medium(const VolumeState& volume, int coarser, int jobs)
    : state(with_coarser_cells(volume, coarser, jobs)), ramp(volume.spec->fire, volume.time) {
  const GasFrame& gas = *state.gas;
  const bool flat = gas.facts.cells.z == 1;
  const double roughness = gas.shifts[0].values.empty() ? 0 : spec().detail;
  const glm::ivec3 margin =
      glm::ivec3(1, 1, flat ? 0 : 1) * (kMargin + static_cast<int>(roughness));
  const CellBox box = gas.box();
  const glm::ivec3 wraps(gas.facts.wraps & 1U, gas.facts.wraps >> 1, 0);
  const glm::ivec3 rim = margin + wraps * box.size() / 2;  // whose shadows fall on it
  glm::ivec3 size = box.size() + 2 * rim;
  size.x = (size.x + kLanes - 1) / kLanes * kLanes;
  layout = CellLayout(size, 0, flat);
  corner = box.low - rim;
  own = {wraps * rim, wraps * (rim + box.size()) + (1 - wraps) * size};
  to_world = state.to_world() * Transform{corner};
  flame_depth = std::min(
      static_cast<float>(*spec().fire.density * (flat ? spec().depth() : state.grid.scale)),
      kDensest);
  color = to_linear(sample(spec().color, state.time));
  reddening = spec().fire.gradient ? 0
                                   : static_cast<float>(spec().fire.soot) *
                                         std::max(1 - 1.5F * shading::brightest(color), 0.0F);
  has_smoke = gas.matter.unit.x * extinction_of(state) > 0;
  has_fire = gas.matter.unit.y * INT16_MAX > ramp.darkest();

  const Axes axes{{{*this, 0, margin.x}, {*this, 1, margin.y}, {*this, 2, margin.z}}};
  read_matter(*this, axes, jobs);
  if (has_smoke && has_fire) {
    shift_heat_into_cracks(*this, jobs);
  }
  plan_sampling(*this, roughness, jobs);
  shade = cell_array<glm::vec4>(layout);
  if (!gas.dye.values.empty()) {
    read_colors(*this, axes, jobs);
  }
  find_offsets(*this, axes, jobs);
}

int Medium::longest_side() const {
  const glm::ivec3& cells = state.gas->facts.cells;
  return std::max({cells.x, cells.y, cells.z});
}

void Medium::fill(glm::vec4* cells, int jobs,
                  const std::function<void(const Row&, std::span<glm::vec4>)>& fill) const {
  layout.for_layers(jobs, [&](int y) {
    for (int z = 0; z < layout.size.z; ++z) {
      const Row part = row(y, z);
      std::fill(cells + layout.at(0, y, z), cells + part.index, glm::vec4(0));
      std::fill(cells + part.index + part.count, cells + layout.at(layout.size.x, y, z),
                glm::vec4(0));
      if (part.count > 0) {
        fill(part, {cells + part.index, static_cast<size_t>(part.count)});
      }
    }
  });
}

}  // namespace pfx
