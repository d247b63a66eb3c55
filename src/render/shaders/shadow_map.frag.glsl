// One texel of a shadow map, from the FINENESS^2 that were drawn for it.
#include "shared.glsl"
#include "../shading/shadow.glsl"

uniform sampler2D u_distances;
uniform sampler2D u_translucent;  // the depth plane's sums
uniform vec2 u_corner;

out vec4 o_color;

const int kCount = FINENESS * FINENESS;

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy - u_corner) * FINENESS;
  vec3 solids = vec3(kNothing, kNothing, 32.0);
#ifdef SOLIDS
  float distances[16];
  for (int i = 0; i < kCount; ++i) {
    distances[i] = texelFetch(u_distances, first + ivec2(i % FINENESS, i / FINENESS), 0).r;
  }
  solids = two_layers(distances, kCount);
#endif
  vec4 sums = vec4(0.0);
#ifdef TRANSLUCENT_LAYER
  for (int i = 0; i < kCount; ++i) {
    sums += texelFetch(u_translucent, first + ivec2(i % FINENESS, i / FINENESS), 0);
  }
#endif
  o_color = map_texel(solids, sums, kCount);
}
