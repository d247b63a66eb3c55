// From a picture that was drawn in a look to its plane: linear, with how much is there as alpha.
#include "color.glsl"

uniform sampler2D u_source;

out vec4 o_color;

void main() {
  vec4 color = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0);
#ifdef EMISSION
  vec3 light = finite(to_linear(finite(color.rgb)));
  o_color = vec4(light, min(brightest(linear_to_srgb(light)), 1.0));
#else
  o_color = vec4(finite(to_linear(finite(color.rgb / max(color.a, 1e-12)))), min(color.a, 1.0));
#endif
}
