// Blends the picture of the gas, which was marched outside GL.
#undef VARYING  // what other shaders are handed, this one works out
#define VARYING
#include "shared.glsl"
#include "../shading/normals.glsl"
#include "glass.glsl"
#include "vectors.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_reach;  // as in volumes/develop.hpp

layout(location = 0) out vec4 o_color;
#if defined(PLANE) || defined(MERGES)
layout(location = 1) out vec4 o_strength;
#endif

#ifdef PLANE
float surface_distance() {
  return texelFetch(u_reach, ivec2(gl_FragCoord.xy), 0).y;
}

vec3 surface_normal() {
  return unit(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).xyz);
}
#endif

#include PLANE

void main() {
  vec4 color = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0);
  vec2 reach = texelFetch(u_reach, ivec2(gl_FragCoord.xy), 0).xy;
#ifdef PLANE
#ifdef MOTION
  v_now = vec3(gl_FragCoord.xy / u_size * 2.0 - 1.0, 1.0);
  v_next = (u_next_projection * vec4(color.xyz, 1.0)).xyw;
#endif
  o_strength = vec4(color.a, color.a * reach.y, 0.0, color.a);
  color = vec4(plane_value() * color.a, reach.x);
#endif
#ifdef MERGES
  float thickness = texelFetch(u_reach, ivec2(gl_FragCoord.xy), 0).z;
#ifdef PLANE
  color.rgb = plane_value() * thickness;
#endif
  color.a = thickness;
  o_strength = vec4(thickness, thickness * reach.y, 0.0, thickness);
#endif
  o_color = through_glass(color, reach.y);
}
