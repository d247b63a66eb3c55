#include "shared.glsl"
#include "../../image/color.glsl"
#include "../shading/color.glsl"

#ifdef LINEAR
const bool kIsLinear = true;
#else
const bool kIsLinear = false;
#endif
#ifdef WHITE
const bool kIsWhite = true;
#else
const bool kIsWhite = false;
#endif

vec3 from_srgb(vec3 c) { return from_srgb(c, kIsLinear); }
vec3 to_srgb(vec3 c) { return from_linear(c, !kIsLinear); }
vec3 to_linear(vec3 c) { return to_linear(c, kIsLinear); }
vec3 from_linear(vec3 c) { return from_linear(c, kIsLinear); }
