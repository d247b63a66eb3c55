// The .glsl files of this folder hold each shading equation once. They are valid GLSL, and valid
// C++ over one lane (here) or eight (lanes.hpp).
//
// Float, Float3, Float4 and Bool differ from pixel to pixel; float, vec3 and bool do not. Only the
// latter may be branched on, and `everywhere` may skip work. There are no swizzles or `out`
// parameters, and numbers end in F.
#pragma once

#include <glm/glm.hpp>

#include "image/color.hpp"

namespace pfx {
namespace shading {

using glm::abs, glm::clamp, glm::dot, glm::floor, glm::inversesqrt, glm::max, glm::min;
using glm::cross, glm::outerProduct, glm::pow, glm::sqrt;
using glm::mat4x3, glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;
using one_lane::everywhere, one_lane::only, one_lane::select;
using pfx::linear_to_srgb, pfx::srgb_to_linear;
using Bool = bool;
using Float = float;
using Float3 = vec3;
using Float4 = vec4;

inline float limited(float x, float high) {
  return static_cast<float>(precise::limited(x, high));
}

#define SHARED [[gnu::always_inline]] inline
#include "render/shading/uniform.glsl"

#include "render/shading/color.glsl"
#include "render/shading/gas.glsl"
#include "render/shading/light.glsl"
#include "render/shading/normals.glsl"
#include "render/shading/shadow.glsl"
#include "render/shading/sprite.glsl"

#include "render/shading/ball.glsl"
#undef SHARED

}  // namespace shading

using shading::ShaderLight;

}  // namespace pfx
