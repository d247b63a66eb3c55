#include "sim/volumes/box.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "gas/tiles.hpp"

namespace pfx {
namespace {

/// The resolution from which vorticity and turbulence have their full strength.
constexpr double kFullyStirred = 64;
constexpr double kGasTickRate = 60;

/// Fewer for a longer solve, so that it takes a fraction of a second.
double draft_cells(const World& world, const Volume& volume) {
  constexpr double kCellSeconds = 16000;
  const double seconds =
      world.period() > 0 ? volume.warm_up + 2 * world.period() : world.scene().duration.value;
  return std::clamp(kCellSeconds / (seconds * volume.pace), 2500.0, 8000.0);
}

/// Along X and Y, the length after which a tiled picture repeats, if the gas can flow across that
/// join; or else 0.
Vec2 tile_lengths(const World& world, const Instance<Volume>& volume) {
  constexpr double kSpanned = 0.98;
  Vec2 lengths(0);
  if (world.moves_until(volume.node) > 0 || world.camera_moves()) {
    return lengths;
  }
  const Transform from_world = inverse(world.transform(volume.node, 0));
  for (const Vec3& in_world : world.tile_steps()) {
    const Vec3 step = glm::abs(from_world.vector(in_world));
    for (int axis = 0; axis < 2; ++axis) {
      const bool spans = !volume.spec->size || volume.spec->sides[axis] >= kSpanned * step[axis];
      lengths[axis] += spans && step[axis] > (1 - 1e-6) * glm::length(step) ? step[axis] : 0;
    }
  }
  return lengths;
}

/// Each joined axis takes whole tiles, so the cells' width changes a little. Returns that width,
/// and clears the length along Y if no width near it suits both.
double fit_to_tiles(double cell_size, Vec2& lengths) {
  const int lead = lengths.x > 0 ? 0 : 1;
  const double nearest = std::max(std::round(lengths[lead] / cell_size / kTile), 1.0);
  for (int tried = 0; lead == 0 && lengths.y > 0 && tried <= nearest; ++tried) {
    const int apart = (tried + 1) / 2;
    const double tiles = nearest + (tried % 2 == 1 ? apart : -apart);
    if (const double rows = tiles * lengths.y / lengths.x;
        rows > 0.5 && std::abs(rows - std::round(rows)) < 1e-3) {
      return lengths.x / (tiles * kTile);
    }
  }
  lengths[1 - lead] = 0;
  return lengths[lead] / (nearest * kTile);
}

}  // namespace

VolumeBox::VolumeBox(const World& in_world, const Instance<Volume>& volume,
                     const SolveOptions& options)
    : world(&in_world),
      instance(&volume),
      has_walls(spec().size.has_value()),
      tick_rate(fit_to_period(kGasTickRate * spec().pace, world->cycle())),
      is_draft(options.is_draft),
      upres(is_draft ? 1 : spec().upres) {
  const int axes = *spec().dimensions;
  const Vec3 shape = spec().sides / spec().longest_side();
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
  double cell_size = spec().longest_side() / resolution;
  if (Vec2 lengths = tile_lengths(*world, volume); lengths != Vec2(0)) {
    const double wanted = lengths.y;
    cell_size = fit_to_tiles(cell_size, lengths);
    has_walls = has_walls && lengths.y == wanted;  // gas that cannot wrap is drawn again instead
    wraps = {lengths.x > 0, lengths.y > 0, 0};
    for (int axis = 0; axis < axes; ++axis) {
      const double side = wraps[axis] != 0 ? lengths[axis] : spec().sides[axis];
      cells[axis] = static_cast<int>(std::clamp(std::round(side / cell_size), 2.0, 1e6));
    }
  }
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
  const double pace = spec.pace;
  const auto rate = [&](double a_second) { return single(a_second / pace); };
  const auto push = [&](double units) {
    return std::clamp(box.in_cells(units), -kFastestGas, kFastestGas);
  };
  // A coarse grid's smallest eddies are larger, and would mix a plume away before it has risen.
  const double longest = spec.longest_side() / box.grid.scale;
  const double stirring = std::sqrt(std::min(longest / kFullyStirred, 1.0));
  const auto width = [&](double units) { return std::max(box.in_cells(units), 2.0F); };
  const GasBound bound = spec.bound.value_or(GasBound{.radius = 0});
  const Vec3 bound_centre = inverse(box.grid).point(bound.position);
  return {.cells = box.cells,
          .has_box = box.has_walls ? 1 : 0,
          .wraps = box.wraps,
          .has_floor = spec.floor && box.wraps.y == 0 ? 1 : 0,
          .seed = static_cast<uint32_t>(box.instance->stream),
          .tick_rate = rate(box.tick_rate),
          .period = single(box.world->cycle() * pace),
          .buoyancy = push(*spec.buoyancy / pace / pace),
          .weight = push(spec.weight / pace / pace),
          .cooling = rate(spec.cooling),
          .dissipation = rate(spec.dissipation),
          .vorticity = rate(spec.vorticity * stirring),
          .turbulence = push(*spec.turbulence.strength * stirring / pace / pace),
          .turbulence_size = width(*spec.turbulence.size),
          .turbulence_rate = rate(fit_to_period(spec.turbulence.evolution, box.world->cycle())),
          .burn_rate = rate(spec.burn.rate),
          .burn_heat = single(spec.burn.heat),
          .burn_smoke = single(spec.burn.smoke),
          .ignition = single(spec.burn.ignition),
          .burn_spread = push(*spec.burn.spread / pace),
          .disturbance = single(spec.disturbance.strength),
          .disturbance_size = width(*spec.disturbance.size),
          .shredding = single(spec.shredding),
          .drag = rate(spec.drag),
          .bound_centre = box.tamed(bound_centre),
          .bound_radius = push(bound.radius),
          .bound_softness = single(bound.softness),
          .upres = box.upres,
          .has_detail = (spec.detail > 0 || *spec.wisps > 0) && !box.is_draft ? 1 : 0,
          .has_dye = spec.has_colored_source() || spec.color_over_age ? 1 : 0};
}

GasInput on_gas_clock(GasInput input, double pace) {
  const auto slower = static_cast<float>(1 / pace);
  input.weather.wind *= slower;
  input.weather.drag *= slower;
  for (GasStamp& stamp : input.stamps) {
    stamp.velocity *= slower;
    stamp.expansion *= slower;
  }
  const auto slow_down = [&](auto& body) {
    body.velocity *= slower;
    body.gradient *= slower;
  };
  std::ranges::for_each(input.obstacles, slow_down);
  std::ranges::for_each(input.walls, slow_down);
  if (input.forces.feel) {
    input.forces.feel = [feel = input.forces.feel, slower](std::span<glm::vec3> points) {
      feel(points);
      std::ranges::for_each(points, [&](glm::vec3& push) { push *= slower * slower; });
    };
  }
  return input;
}

/// Every direction's views count, so that all of them show one and the same gas.
GasViews gas_views(const VolumeBox& box, const SolveOptions& options, double end) {
  constexpr float kMargin = 1.4F;
  constexpr int kTimes = 32;
  const Scene& scene = box.world->scene();
  const glm::vec2 own(static_cast<float>(scene.size.x) / static_cast<float>(scene.size.y), 1);
  const glm::vec2 half = glm::max(own * kMargin, options.half_frame);
  GasViews views;
  for (int direction = 0; direction < options.directions && !box.has_walls; ++direction) {
    const World world(scene, box.world->period(), 360.0 * direction / options.directions);
    const int node = world.volumes()[box.instance - box.world->volumes().data()].node;
    for (int i = 0; i <= kTimes; ++i) {
      const double time = end * i / kTimes;
      const CameraPose camera = world.camera_pose(time);
      const Transform to_world = world.transform(node, time) * box.grid;
      glm::mat4 to_view(glm::mat3(to_world.rotation * to_world.scale));
      to_view[3] = glm::vec4(to_world.position, 1);
      to_view = camera.view * to_view;
      GasViews::Sides sides;
      for (int side = 0; side < 4; ++side) {
        glm::vec4 plane(0);
        plane[side / 2] = scene.tiled_axes()[side / 2] ? 0 : side % 2 == 0 ? 1.0F : -1.0F;
        (camera.orthographic ? plane.w : plane.z) =
            half[side / 2] * camera.half_height * (camera.orthographic ? 1.0F : -1.0F);
        sides[side] = plane * to_view;
      }
      if (std::ranges::count(views.all, sides) == 0) {
        views.all.push_back(sides);
      }
    }
  }
  return views;
}

}  // namespace pfx
