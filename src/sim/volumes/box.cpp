#include "sim/volumes/box.hpp"

#include <cmath>

namespace pfx {
namespace {

/// The resolution from which vorticity and turbulence have their full strength.
constexpr double kFullyStirred = 64;
constexpr double kGasTickRate = 60;
/// Detail that lives longer is drawn out into streaks, and one that lives less does not seem to
/// move.
constexpr double kDetailRate = 4;

/// Fewer for a longer solve, so that it takes a fraction of a second.
double draft_cells(const World& world, const Volume& volume) {
  constexpr double kCellSeconds = 16000;
  const double seconds =
      world.period() > 0 ? volume.warm_up + 2 * world.period() : world.scene().duration.value;
  return std::clamp(kCellSeconds / seconds, 2500.0, 8000.0);
}

}  // namespace

VolumeBox::VolumeBox(const World& in_world, const Instance<Volume>& volume,
                     const SolveOptions& options)
    : world(&in_world),
      instance(&volume),
      tick_rate(fit_to_period(kGasTickRate, world->cycle())),
      is_draft(options.is_draft) {
  const int axes = *spec().dimensions;
  const Vec3 shape = spec().size->value / spec().longest_side();
  int resolution = std::min(spec().resolution, options.max_resolution.value_or(INT32_MAX));
  const auto count_cells = [&] {
    for (int axis = 0; axis < axes; ++axis) {
      cells[axis] = std::max(static_cast<int>(std::lround(shape[axis] * resolution)), 2);
    }
    return static_cast<double>(cells.x) * cells.y * cells.z;
  };
  while (count_cells() > draft_cells(*world, spec()) && is_draft) {
    --resolution;
  }
  const double cell_size = spec().longest_side() / resolution;
  grid = {.position = Vec3(0) - Vec3(cells - 1) * (cell_size / 2), .scale = cell_size};
}

MovingFrame VolumeBox::seen_from_cells(int node, double time) const {
  const MovingFrame frame = world->moving_frame(node, time);
  return {to_cells(time) * frame.now, to_cells(time + kProbe) * frame.soon,
          to_cells(time + 2 * kProbe) * frame.later};
}

glm::vec3 VolumeBox::tamed(const Vec3& velocity) const {
  return glm::clamp(velocity * Vec3(1, 1, is_flat() ? 0 : 1), -double{kFastestGas},
                    double{kFastestGas});
}

GasSettings gas_settings(const VolumeBox& box) {
  const Volume& spec = box.spec();
  const auto single = [](double value) { return static_cast<float>(value); };
  const auto looping = [&](double rate) { return single(fit_to_period(rate, box.world->cycle())); };
  const auto push = [&](double units) {
    return std::clamp(box.in_cells(units), -kFastestGas, kFastestGas);
  };
  // A coarse grid's smallest eddies are larger, and would mix a plume away before it has risen.
  const double longest = std::max({box.cells.x, box.cells.y, box.cells.z});
  const double stirring = std::sqrt(std::min(longest / kFullyStirred, 1.0));
  return {.cells = box.cells,
          .has_floor = spec.floor ? 1 : 0,
          .seed = static_cast<uint32_t>(box.instance->stream),
          .tick_rate = single(box.tick_rate),
          .buoyancy = push(*spec.buoyancy),
          .weight = push(spec.weight),
          .cooling = single(spec.cooling),
          .dissipation = single(spec.dissipation),
          .vorticity = single(spec.vorticity * stirring),
          .turbulence = push(*spec.turbulence.strength * stirring),
          .turbulence_size = std::max(box.in_cells(*spec.turbulence.size), 2.0F),
          .turbulence_rate = looping(spec.turbulence.evolution),
          .burn_rate = single(spec.burn.rate),
          .burn_heat = single(spec.burn.heat),
          .burn_smoke = single(spec.burn.smoke),
          .burn_expansion = single(spec.burn.expansion),
          .detail_rate = spec.detail > 0 && !box.is_draft ? 2 * looping(kDetailRate / 2) : 0};
}

}  // namespace pfx
