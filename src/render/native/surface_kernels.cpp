#include "render/native/surfaces.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/surface_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

using namespace lanes;

HWY_INLINE Triple light_at(const LitSurfaces& scene, int x, int y, const Triple& position,
                           const Triple& normal) {
  Triple sum = all(scene.ambient);
  for (size_t i = 0; i < scene.lights.size(); ++i) {
    const ShaderLight& light = scene.lights[i];
    const Triple towards = all(glm::vec3(light.place)) + position * all(-light.place.w);
    const Floats squared = dot(towards, towards);
    const Floats reach = squared * all(light.inverse_range_squared);
    if (AllTrue(kFloats, reach >= all(1))) {
      continue;
    }
    const Floats window = Max(all(1) - reach * reach, all(0));
    const Floats apart = Max(squared, all(1e-12F));
    Floats share = window * window * Max(dot(normal, towards), all(0)) / (apart * Sqrt(apart));
    if (i < scene.shadows.size()) {
      share = share * (all(1) - load(scene.shadows[i]->row(y) + x));
    }
    sum = sum + all(light.radiance) * share;
  }
  return sum;
}

void light_part(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  const View& view = scene.view;
  const ptrdiff_t stride = picture.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    const Floats up = all(view.axis.y - static_cast<float>(y) - 0.5F);
    for (int x = part.x; x < part.x + part.width; x += kWidth) {
      const float* in = scene.surfaces->row(y) + x;
      const auto is_covered = load(in + 3 * stride) > all(0);
      if (AllFalse(kFloats, is_covered)) {
        continue;
      }
      const Floats z = load(in + 7 * stride);
      const Floats pixel = view.orthographic ? all(1 / view.zoom) : z * all(-1 / view.zoom);
      const Triple position{(centers(x) - all(view.axis.x)) * pixel, up * pixel, z};
      const Triple albedo = load(in, stride);
      Triple light = light_at(scene, x, y, position, load(in + 4 * stride, stride));
      light = scene.is_grey ? light * luminance(albedo) : light * albedo;
      if (scene.surfaces->channels() == kChannelsWithEmission && !scene.is_grey) {
        light = light + load(in + 8 * stride, stride);
      }
      const Triple color = from_linear(finite(light), scene.space);
      float* out = picture.row(y) + x;
      for (const Floats channel : {color.x, color.y, color.z, all(1)}) {
        store(IfThenElse(is_covered, channel, load(out)), out);
        out += stride;
      }
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part) {
  PFX_DISPATCH(light_part)(scene, picture, part);
}

}  // namespace pfx
#endif
