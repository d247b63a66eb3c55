// One step of the accumulation blur.
#include "shared.glsl"
#include "../shading/blur.glsl"
#include "gas.glsl"
#include "glass.glsl"

uniform sampler2D u_layer;
uniform sampler2D u_layer_strength;
uniform sampler2D u_trail;
uniform sampler2D u_trail_strength;
uniform sampler2D u_distances;
uniform float u_fade;

layout(location = 0) out vec4 o_color;
#if STORED
layout(location = 1) out vec4 o_strength;
#endif

Mark mark_in(sampler2D colors, sampler2D strengths) {
  vec4 strength = texelFetch(strengths, ivec2(gl_FragCoord.xy), 0);
  return Mark(texelFetch(colors, ivec2(gl_FragCoord.xy), 0), strength.x, strength.y);
}

void main() {
  Mark fresh = bool(LAYER) ? mark_in(u_layer, u_layer_strength) : Mark(vec4(0.0), 0.0, 0.0);
  float solid = bool(OCCLUDED) ? texelFetch(u_distances, ivec2(gl_FragCoord.xy), 0).r : 0.0;
  Mark after = blur_step(mark_in(u_trail, u_trail_strength), fresh, u_fade, bool(OCCLUDED), solid,
                         bool(STORED));
  o_color = through_gas(through_glass(after.color, distance_of(after)), distance_of(after));
#if STORED
  o_strength = vec4(after.strength, after.depth, 0.0, 0.0);
#endif
}
