#include "render/volumes/develop.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/volumes/develop_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/volumes/rays.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// In sRGB, it is the gas's own colour that is encoded, and then thinned, as with a particle.
HWY_INLINE Float3 stored(const Float3& of_smoke, const RaySums& sums, bool shows_fire,
                         ColorSpace space) {
  const Float3 light = shows_fire ? of_smoke + load3(sums.fire[0].data(), kLanes) : of_smoke;
  if (space == ColorSpace::linear) {
    return min(light, Float3(kBrightest));
  }
  const Float thickness = max(1 - load((shows_fire ? sums.clear_fire : sums.clear).data()),
                              clamp(brightest(light), 1e-12F, 1));
  return linear_to_srgb(min(light / thickness, Float3(kBrightest))) * thickness;
}

HWY_FLATTEN GasPixels develop_packet(const GasScene& scene, const RayPacket& packet,
                                     std::span<const GasLump> lumps, std::span<const RaySums> sums,
                                     GasContent content, ColorSpace space,
                                     std::vector<LightSoFar>* lights) {
  using enum GasContent;
  const bool is_color = content == color || content == smoke;
  const bool shows_fire = content != smoke;
  Float3 shade(0.0F);
  size_t number = lumps.front().medium;
  CellRays rays(scene, number, packet);
  for (size_t i = 0; i < lumps.size(); ++i) {
    const GasLump& lump = lumps[i];
    const Float weight = load((is_color ? lump.covered : lump.seen).data());
    if (content != amount && !everywhere(weight <= 0)) {
      if (lump.medium != number) {
        number = lump.medium;
        rays = CellRays(scene, number, packet);
      }
      // The light is that of the point itself, so what the detail pushes outward is lit, and a dent
      // is not.
      const Medium& medium = *scene.media[number];
      const Places at(rays.at(load(lump.distance.data())), medium.layout.stride);
      shade = shade + Float3(vectors_at(medium.shade.get(), medium.layout.stride, at)) * weight;
    }
    if (lights != nullptr) {
      store3(
          is_color ? stored(shade, sums[i], shows_fire, space) : Float3(load(sums[i].seen.data())),
          lights->emplace_back()[0].data(), kLanes);
    }
  }
  const RaySums& all = sums.back();
  const Float coverage = 1 - load(all.clear.data());
  const Float per_seen = 1 / max(load(all.seen.data()), 1e-20F);
  const Float distance = load(all.distance.data()) * per_seen;
  GasPixels pixels;
  store_vectors(
      {coverage, distance, shows_fire ? max(coverage, 1 - load(all.clear_fire.data())) : coverage,
       load(all.heat.data()) * per_seen},
      pixels.reach.data());
  if (is_color) {
    store_vectors({stored(shade, all, shows_fire, space), coverage}, pixels.value.data());
  } else {
    const ViewRays seen(scene.view, packet);
    const Float3 place = content == places ? seen.origin + seen.direction * distance : Float3(0.0F);
    store_vectors({shade * per_seen + place,
                   clamp(brightest(load3(all.fire[0].data(), kLanes)), coverage, 1)},
                  pixels.value.data());
  }
  return pixels;
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

GasPixels develop(const GasScene& scene, const RayPacket& rays, std::span<const GasLump> lumps,
                  std::span<const RaySums> sums, GasContent content, ColorSpace space,
                  std::vector<LightSoFar>* lights) {
  return PFX_DISPATCH(develop_packet)(scene, rays, lumps, sums, content, space, lights);
}

}  // namespace pfx
#endif
