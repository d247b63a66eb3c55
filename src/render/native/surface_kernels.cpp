#include "render/native/surfaces.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/surface_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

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
  const View& view = scene.view;
  const ptrdiff_t stride = picture.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    const float up = view.axis.y - static_cast<float>(y) - 0.5F;
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      const float* in = scene.surfaces->row(y) + x;
      const Bool is_empty = load(in + 3 * stride) <= 0;
      if (everywhere(is_empty)) {
        continue;
      }
      const Float z = load(in + 7 * stride);
      const Float pixel = view.orthographic ? 1 / view.zoom : z * (-1 / view.zoom);
      const Float3 position{(centers(x) - view.axis.x) * pixel, up * pixel, z};
      const bool emits = scene.surfaces->channels() == kChannelsWithEmission && scene.has_glow;
      const Float3 light = light_at(scene, x, y, position, load3(in + 4 * stride, stride));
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

HWY_INLINE Receiver receiver_in(const NativeMap& map, const glm::vec3& position,
                                const glm::vec3& normal) {
  return shading::receiver_at(map.to_map, map.layout, map.is_point, position, normal,
                              MapPlan::kWidestFilter);
}

/// Each vector is two rows of the tent.
HWY_INLINE float stopped_share(const NativeMap& map, const Receiver& at, bool with_translucent) {
  constexpr std::array<float, kLanes> kColumns{0, 1, 2, 3, 0, 1, 2, 3};
  constexpr std::array<float, kLanes> kRows{0, 0, 0, 0, 1, 1, 1, 1};
  if (!at.is_inside) {
    return 0;
  }
  const Size first(at.first);
  Float sum = 0;
  for (const int y : {0, 2}) {
    const auto layer = [&](int channel) HWY_ATTR {
      return load_halves(map.atlas->row(first.y + y, channel) + first.x,
                         map.atlas->row(first.y + y + 1, channel) + first.x);
    };
    sum = sum + stopped_by({{layer(0), layer(1), layer(2)}, layer(3)}, at, load(&kColumns),
                           load(&kRows) + y, with_translucent);
  }
  const std::array s = lanes_of(sum);
  return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
}

void cast_part(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
               Raster& shares, const Rect& part) {
  const View& view = scene.view;
  const ptrdiff_t stride = scene.surfaces->stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; ++x) {
      const float* in = scene.surfaces->row(y) + x;
      const glm::vec3 normal(in[4 * stride], in[5 * stride], in[6 * stride]);
      const float z = in[7 * stride];
      const glm::vec2 across = (glm::vec2(x, y) + 0.5F - view.axis) * glm::vec2(1, -1);
      const glm::vec3 position(across * ((view.orthographic ? 1 : -z) * (1 / view.zoom)), z);
      const bool is_reached = glm::dot(normal, shading::way_to(light, position)) > 0 &&
                              shading::reach_of(light, position) < 1;
      shares.row(y)[x] =
          is_reached ? stopped_share(map, receiver_in(map, position, normal), true) : 0;
    }
  }
}

/// With no surface to stand clear of, whatever is half a texel nearer the light counts.
float stopped_at(const NativeMap& map, const glm::vec3& position) {
  Receiver at = receiver_in(map, position, glm::vec3(0));
  at.distance -= at.width / 2;
  at.level = 1e6F;
  return stopped_share(map, at, false);
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void cast_shadow(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
                 Raster& shares, const Rect& part) {
  PFX_DISPATCH(cast_part)(scene, light, map, shares, part);
}

float stopped_by_solids(const NativeMap& map, const glm::vec3& position) {
  return PFX_DISPATCH(stopped_at)(map, position);
}

void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  PFX_DISPATCH(light_part)(scene, picture, part);
}

}  // namespace pfx
#endif
