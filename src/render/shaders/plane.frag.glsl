#include "color.glsl"
#include "../shading/normals.glsl"
#include "../shading/planes.glsl"

uniform sampler2D u_sums;
uniform sampler2D u_strength;
uniform bool u_is_mean;

out vec4 o_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 sum = texelFetch(u_sums, pixel, 0).xyz;
  o_color = plane_texel(sum, texelFetch(u_strength, pixel, 0).r, u_is_mean);
}
