// From weighted sums to the stored vector, with how much is there as alpha.
#include "shared.glsl"
#include "../shading/normals.glsl"

uniform sampler2D u_sums;
uniform sampler2D u_strength;

out vec4 o_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 sum = texelFetch(u_sums, pixel, 0).xyz;
  float strength = min(texelFetch(u_strength, pixel, 0).r, 1.0);
#ifdef MEAN
  vec3 vector = vec3(sum.xy / sum.z, 0.0);
  bool is_known = sum.z > 0.0;
#else
  // Opposite directions may cancel, which leaves the one towards the viewer.
  vec3 vector = unit(sum / strength + vec3(0.0, 0.0, 1e-6));
  bool is_known = true;
#endif
  o_color = is_known && strength > 1e-5 ? vec4(vector, strength) : vec4(0.0);
}
