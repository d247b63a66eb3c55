#include "render/native/surfaces.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/surface_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/map_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

HWY_INLINE Float3 position_at(const LitSurfaces& scene, int x, int y) {
  const View& view = scene.view;
  const Float z = load(scene.surfaces->row(y, 7) + x);
  const Float pixel = view.orthographic ? 1 / view.zoom : z * (-1 / view.zoom);
  return {(centers(x) - view.axis.x) * pixel, (view.axis.y - static_cast<float>(y) - 0.5F) * pixel,
          z};
}

HWY_INLINE Float3 normal_at(const LitSurfaces& scene, int x, int y) {
  return load3(scene.surfaces->row(y, 4) + x, scene.surfaces->stride());
}

HWY_INLINE Float3 light_at(const LitSurfaces& scene, int x, int y, const Float3& position,
                           const Float3& normal) {
  Float3 sum = scene.ambient;
  for (size_t i = 0; i < scene.lights.size(); ++i) {
    const ShaderLight& light = scene.lights[i];
    if (!everywhere(reach_of(light, position) >= 1)) {
      const Float share = share_on_surface(light, position, normal);
      const bool has_shadow = i < scene.shadows.size();
      sum = sum + light.radiance *
                      (has_shadow ? share * (1 - load(scene.shadows[i]->row(y) + x)) : share);
    }
  }
  return sum;
}

void light_part(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  const ptrdiff_t stride = picture.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      const float* in = scene.surfaces->row(y) + x;
      const Bool is_empty = load(in + 3 * stride) <= 0;
      if (everywhere(is_empty)) {
        continue;
      }
      const Float3 position = position_at(scene, x, y);
      const bool emits = scene.surfaces->channels() == kChannelsWithEmission && scene.has_glow;
      const Float3 light = light_at(scene, x, y, position, normal_at(scene, x, y));
      const Float3 color =
          shade_surface(load3(in, stride), light, emits ? load3(in + 8 * stride, stride) : 0.0F,
                        scene.is_white, scene.space == ColorSpace::linear);
      float* out = picture.row(y) + x;
      for (const Float& channel : {color.x, color.y, color.z, Float(1)}) {
        store(select(is_empty, load(out), channel), out);
        out += stride;
      }
    }
  }
}

void catch_part(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  LitSurfaces unshadowed = scene;
  unshadowed.shadows.clear();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      Float deepest = 0;
      for (const Raster* shadow : scene.shadows) {
        deepest = max(deepest, load(shadow->row(y) + x));
      }
      const Bool is_caught = deepest > 0 && load(scene.surfaces->row(y, 3) + x) > 0;
      if (bits_of(is_caught) != 0) {
        const Float3 position = position_at(scene, x, y);
        const Float3 light = light_at(unshadowed, x, y, position, normal_at(scene, x, y));
        const Float3 left = light_at(scene, x, y, position, normal_at(scene, x, y));
        const Float4 black(0.0F, only(is_caught, caught_shadow(light - left, light)));
        float* at = picture.row(y) + x;
        store4(over(black, load4(at, picture.stride())), at, picture.stride());
      }
    }
  }
}

constexpr int kSurfaceTaps = 2 * static_cast<int>(MapPlan::kWidestFilter);

HWY_INLINE Float first_lane(const Float& value) {
  return lanes_of(value)[0];
}

HWY_INLINE Float3 first_lane(const Float3& value) {
  return {first_lane(value.x), first_lane(value.y), first_lane(value.z)};
}

HWY_INLINE float least(const Float& lanes) {
  return std::ranges::min(lanes_of(lanes));
}

HWY_INLINE float most(const Float& lanes) {
  return std::ranges::max(lanes_of(lanes));
}

/// The texels under the tents whose first texels lie between these.
Rect under_tents(const glm::vec2& first, const glm::vec2& last) {
  const Size start(first);
  const Size extent = Size(last) - start + kSurfaceTaps;
  return {start.x, start.y, extent.x, extent.y};
}

/// Whether a tile is flat, and nothing stands over it in the part of the map that it would `read`.
/// Most of a floor is so, and this takes a tenth of the work of reading the map for each pixel.
HWY_INLINE bool is_in_the_clear(const LitSurfaces& scene, const NativeMap& map, const Rect& tile,
                                Rect& read) {
  constexpr int kWidestRead = 32;
  const Float3 normal = first_lane(normal_at(scene, tile.x, tile.y));
  const Float3 origin = first_lane(position_at(scene, tile.x, tile.y));
  Float bend = 0;
  Float step = 0;
  for (int y = tile.y; y < tile.y + tile.height; ++y) {
    for (int x = tile.x; x < tile.x + tile.width; x += kLanes) {
      const Float3 change = normal_at(scene, x, y) - normal;
      bend = max(bend, dot(change, change));
      step = max(step, abs(dot(position_at(scene, x, y) - origin, normal)));
    }
    if (!everywhere(bend < 1e-10F)) {
      return false;
    }
  }
  Float4 low = Float(kNothing);
  Float4 high = Float(-kNothing);
  for (const int y : {tile.y, tile.y + tile.height - 1}) {
    for (const int x : {tile.x, tile.x + tile.width - kLanes}) {
      const Receiver at = receiver_in<kSurfaceTaps>(map, position_at(scene, x, y), normal);
      if (!everywhere(at.is_inside)) {
        return false;
      }
      low = min(low, {at.column, at.row, at.distance, at.width});
      high = max(high, {at.column, at.row, at.distance, at.width});
    }
  }
  const glm::vec2 first(least(low.x), least(low.y));
  const glm::vec2 last(most(high.x), most(high.y));
  const glm::vec2 face(map.layout);
  const glm::vec2 top(0, map.layout.z);
  if (glm::floor((first - top) / face) != glm::floor((last - top) / face)) {
    return false;
  }
  read = under_tents(first, last);
  const auto piece = std::ranges::find_if(
      map.known, [&](const MapPiece& known) { return !overlap(known.area, read).empty(); });
  if (piece == map.known.end()) {
    return true;
  }
  const Rect held = overlap(piece->area, read);
  if (std::max(held.width, held.height) > kWidestRead) {
    return false;
  }
  const Receiver at = receiver_in<kSurfaceTaps>(map, origin, normal);
  const float clearance = 0.45F * least(low.w) - most(step);
  const float farthest = most(high.z);
  for (int y = held.y; y < held.y + held.height; ++y) {
    for (int x = held.x; x < held.x + held.width; x += kLanes) {
      const Float3 distances =
          load3(map.texels->row(y + piece->shift.y) + (x + piece->shift.x), map.texels->stride());
      const Float column = lane_numbers() + x;
      const Float3 heights = heights_over(at, distances, column - at.column, y - at.row);
      const auto stands = [&](const Float& height, const Float& distance)
                              HWY_ATTR { return height >= clearance && distance <= farthest; };
      if (bits_of((stands(heights.x, distances.x) || stands(heights.y, distances.y) ||
                   stands(heights.z, distances.z)) &&
                  column < held.x + held.width) != 0) {
        return false;
      }
    }
  }
  return true;
}

Rect cast_tile(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
               Raster& shares, const Rect& tile) {
  Rect read;
  if (tile.width == kShadowTile.x && is_in_the_clear(scene, map, tile, read)) {
    shares.fill(tile, glm::vec4(0));
    return read;
  }
  Float4 reach = Float(-kNothing);  // to the left, up, to the right and down
  for (int y = tile.y; y < tile.y + tile.height; ++y) {
    for (int x = tile.x; x < tile.x + tile.width; x += kLanes) {
      const Float3 position = position_at(scene, x, y);
      const Float3 normal = normal_at(scene, x, y);
      const Bool is_reached =
          dot(normal, way_to(light, position)) > 0 && reach_of(light, position) < 1;
      Float share = 0;
      if (bits_of(is_reached) != 0) {
        const Receiver at = receiver_in<kSurfaceTaps>(map, position, normal);
        const auto counted = [&](const Float& place) HWY_ATTR {
          return select(is_reached && at.is_inside, place, -kNothing);
        };
        reach = max(reach,
                    {counted(-at.column), counted(-at.row), counted(at.column), counted(at.row)});
        share = stopped_share<kSurfaceTaps, true>(map, at);
      }
      store(only(is_reached, share), shares.row(y) + x);
    }
  }
  return most(reach.z) < 0 ? read
                           : united(read, under_tents({-most(reach.x), -most(reach.y)},
                                                      {most(reach.z), most(reach.w)}));
}

/// With no surface to stand clear of, whatever is half a texel nearer the light counts.
void stopped_along(const NativeMap& map, const glm::vec3& start, const glm::vec3& step,
                   std::span<float> shares) {
  for (size_t x = 0; x < shares.size(); x += kLanes) {
    Receiver at =
        receiver_in<kSurfaceTaps>(map, Float3(start) + Float3(step) * (lane_numbers() + x), 0.0F);
    at.distance = at.distance - at.width * 0.5F;
    at.level = 1e6F;
    std::ranges::copy_n(lanes_of(stopped_share<kSurfaceTaps, false>(map, at)).data(),
                        static_cast<ptrdiff_t>(std::min<size_t>(kLanes, shares.size() - x)),
                        &shares[x]);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

Rect cast_shadow(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
                 Raster& shares, const Rect& tile) {
  return PFX_DISPATCH(cast_tile)(scene, light, map, shares, tile);
}

void stopped_by_solids(const NativeMap& map, const glm::vec3& start, const glm::vec3& step,
                       std::span<float> shares) {
  PFX_DISPATCH(stopped_along)(map, start, step, shares);
}

void catch_shadows(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  PFX_DISPATCH(catch_part)(scene, picture, part);
}

void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  PFX_DISPATCH(light_part)(scene, picture, part);
}

}  // namespace pfx
#endif
