#include "render/native/plane_texels.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/plane_texel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// texel_of(pixels) is given the first channel of eight pixels.
template <class TexelOf>
HWY_INLINE void write_texels(const Raster& drawn, const Rect& part, ImageF& plane,
                             TexelOf texel_of) {
  const int right = part.x + part.width;
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < right; x += kLanes) {
      const Float4 pairs = transposed(texel_of(drawn.row(y) + x));
      std::array<RgbaF, kLanes> texels;
      store_halves(pairs.x, &texels[0].r, &texels[4].r);
      store_halves(pairs.y, &texels[1].r, &texels[5].r);
      store_halves(pairs.z, &texels[2].r, &texels[6].r);
      store_halves(pairs.w, &texels[3].r, &texels[7].r);
      std::copy_n(texels.begin(), std::min<int>(kLanes, right - x), &plane.at(x, y));
    }
  }
}

void sums_part(const Raster& sums, bool is_mean, const Rect& part, ImageF& plane) {
  const ptrdiff_t stride = sums.stride();
  write_texels(sums, part, plane, [&](const float* pixels) HWY_ATTR {
    return plane_texel(load3(pixels, stride), load(pixels + 4 * stride), is_mean);
  });
}

void look_part(const Raster& picture, bool is_emission, bool is_linear, const Rect& part,
               ImageF& plane) {
  write_texels(picture, part, plane, [&](const float* pixels) HWY_ATTR {
    return look_texel(load4(pixels, picture.stride()), is_emission, is_linear);
  });
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void resolve_sums(const Raster& sums, bool is_mean, const Rect& part, ImageF& plane) {
  PFX_DISPATCH(sums_part)(sums, is_mean, part, plane);
}

void resolve_look(const Raster& picture, bool is_emission, bool is_linear, const Rect& part,
                  ImageF& plane) {
  PFX_DISPATCH(look_part)(picture, is_emission, is_linear, part, plane);
}

}  // namespace pfx
#endif
