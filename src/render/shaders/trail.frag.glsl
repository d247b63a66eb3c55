// One step of the accumulation blur. A mark is a strength, and that times its mean distance.
#include "gas.glsl"
#include "glass.glsl"

uniform sampler2D u_layer;
uniform sampler2D u_layer_strength;
uniform sampler2D u_trail;
uniform sampler2D u_trail_strength;
uniform sampler2D u_distances;
uniform float u_fade;

layout(location = 0) out vec4 o_color;
#ifdef STORED
layout(location = 1) out vec4 o_strength;
#endif

float distance_of(vec2 mark) {
  return mark.y / max(mark.x, 1e-30);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef LAYER
  vec4 color = texelFetch(u_layer, pixel, 0);
  vec2 mark = texelFetch(u_layer_strength, pixel, 0).xy;
#else
  vec4 color = vec4(0.0);
  vec2 mark = vec2(0.0);
#endif
  vec2 before = texelFetch(u_trail_strength, pixel, 0).xy;
  float faded = max(before.x - u_fade, 0.0);

#ifdef OCCLUDED
  float solid = texelFetch(u_distances, pixel, 0).r;
  bool is_hidden = distance_of(before) > solid + abs(solid) * 1e-4 + 1e-6;
#ifdef STORED
  // It may come back into sight, unless a new mark in front takes its place.
  is_hidden = is_hidden && mark.x > 0.0;
#endif
  faded = is_hidden ? 0.0 : faded;
#endif

  float kept = faded > mark.x ? (faded - mark.x) / before.x : 0.0;
  color += texelFetch(u_trail, pixel, 0) * kept;
  // Rounding may carry a product of blends just past 1, which would take one pass more to fade.
  vec2 after = vec2(min(max(faded, mark.x), 1.0), mark.y + before.y * kept);
  o_color = through_gas(through_glass(color, distance_of(after)), distance_of(after));
#ifdef STORED
  o_strength = vec4(after, 0.0, 0.0);
#endif
}
