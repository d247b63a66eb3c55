// The shading equations over eight lanes, and a raster's pixels as their values.
#if defined(PFX_SHADING_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_SHADING_LANES
#undef PFX_SHADING_LANES
#else
#define PFX_SHADING_LANES
#endif

#include "base/lanes.hpp"
#include "render/shading/one_lane.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

using glm::mat4, glm::vec2, glm::vec3, glm::vec4;

#define SHARED HWY_INLINE
#include "image/color.glsl"

#include "render/shading/color.glsl"

#include "render/shading/blur.glsl"
#include "render/shading/gas.glsl"
#include "render/shading/light.glsl"
#include "render/shading/normals.glsl"
#include "render/shading/planes.glsl"
#include "render/shading/shadow.glsl"
#include "render/shading/sprite.glsl"
#include "render/shading/tone.glsl"
#undef SHARED

/// The centres of the pixels from x on.
HWY_INLINE Float centers(int x) {
  return lane_numbers() + (static_cast<float>(x) + 0.5F);
}

HWY_INLINE Float3 load3(const float* from, ptrdiff_t stride) {
  return {load(from), load(from + stride), load(from + 2 * stride)};
}

HWY_INLINE Float4 load4(const float* from, ptrdiff_t stride) {
  return {load3(from, stride), load(from + 3 * stride)};
}

HWY_INLINE void store3(const Float3& value, float* to, ptrdiff_t stride) {
  store(value.x, to);
  store(value.y, to + stride);
  store(value.z, to + 2 * stride);
}

HWY_INLINE void store4(const Float4& value, float* to, ptrdiff_t stride) {
  store3(Float3(value), to, stride);
  store(value.w, to + 3 * stride);
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
