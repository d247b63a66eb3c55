#include "render/volumes/framing.hpp"

#include "gas/tiles.hpp"
#include "render/particles/reach.hpp"

namespace pfx {
namespace {

/// The pixels across a cell, at the near and at the far side of the gas.
glm::vec2 cell_pixels(const VolumeState& volume, const View& view) {
  const CellBox box = volume.gas->box();
  const Transform to_world = volume.to_world();
  const Bounds3 seen = transformed({box.low, box.high}, view.from_world * matrix_of(to_world));
  return glm::vec2(view.zoom_at(seen.high), view.zoom_at(seen.low)) *
         static_cast<float>(to_world.scale);
}

}  // namespace

int coarsening_for(const VolumeState& volume, const View& view, bool is_rough) {
  const float widest = is_rough ? 0.02F * static_cast<float>(std::min(view.size.x, view.size.y))
                                : 1.25F;  // in pixels
  const float pixels = cell_pixels(volume, view).x;
  int times = 1;
  while (times < (is_rough ? 2 : kTile) && pixels * static_cast<float>(2 * times) <= widest) {
    times *= 2;
  }
  return times;
}

int ray_spacing(std::span<const Medium* const> media, const View& view, int supersample) {
  constexpr float kRaysACell = 1.5F;
  const auto is_soft = [&](const Medium* medium) {
    return !medium->spec().cutoff &&
           cell_pixels(medium->state, view).y >= kRaysACell * static_cast<float>(supersample);
  };
  return std::ranges::all_of(media, is_soft) ? supersample : 1;
}

std::vector<Rect> particle_areas(const World& world, const Snapshot& snapshot, const View& view) {
  constexpr size_t kMostRects = 2000;  // more would cover nearly all
  constexpr int kMargin = 3;
  std::vector<Rect> areas;
  const auto add = [&](const Bounds3& box) {
    const Bounds2 pixels = view.pixel_bounds(transformed(box, view.from_world));
    areas.push_back(
        covered_area({pixels.low - float{kMargin}, pixels.high + float{kMargin}}, view.size));
  };
  for (size_t e = 0; e < world.emitters().size(); ++e) {
    const Emitter& emitter = *world.emitters()[e].spec;
    const Particles& particles = snapshot.emitters.at(e);
    if (!emitter.visible) {
      continue;
    }
    if (emitter.is_blurred() ||
        areas.size() + particles.count() + particles.ribbons.size() > kMostRects) {
      return {whole_area(view.size)};
    }
    const float reach = reach_of(emitter);
    for (size_t i = 0; i < particles.count(); ++i) {
      add(particle_bounds(emitter, particles, i, reach));
    }
    for (const Ribbon& ribbon : particles.ribbons) {
      add(ribbon_bounds(particles, ribbon));
    }
  }
  return areas;
}

}  // namespace pfx
