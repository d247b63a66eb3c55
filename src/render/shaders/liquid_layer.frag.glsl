// Blends a liquid that has been shaded to a layer, or gives the shift of what is behind it.
#include "gas.glsl"
#include "glass.glsl"

uniform sampler2D u_layer;
uniform sampler2D u_bends;  // its distance, and the shift

out vec4 o_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 bend = texelFetch(u_bends, pixel, 0).xyz;
#ifdef SHIFT
  o_color = vec4(bend.yz, 0.0, 0.0);
#else
  o_color = through_gas(through_glass(texelFetch(u_layer, pixel, 0), bend.x), bend.x);
#endif
}
