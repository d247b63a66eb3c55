#include "render/native/warp.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/warp_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/bilinear.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

void warp_part(const Raster& picture, const Raster& shifts, const Rect& part, Raster& warped) {
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      const Float right = load(shifts.row(y, 0) + x);
      const Float down = load(shifts.row(y, 1) + x);
      const Bool stays = equal(right, 0) && equal(down, 0);
      Float4 color = load4(picture.row(y) + x, picture.stride());
      if (!everywhere(stays)) {
        const Bilinear from(picture, lane_numbers() + x - right, y - down);
        color = {select(stays, color.x, from.of(0)), select(stays, color.y, from.of(1)),
                 select(stays, color.z, from.of(2)), select(stays, color.w, from.of(3))};
      }
      store4(color, warped.row(y) + x, warped.stride());
    }
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void warp(const Raster& picture, const Raster& shifts, const Rect& part, Raster& warped) {
  PFX_DISPATCH(warp_part)(picture, shifts, part, warped);
}

}  // namespace pfx
#endif
