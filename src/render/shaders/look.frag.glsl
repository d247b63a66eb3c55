#include "color.glsl"
#include "../shading/normals.glsl"
#include "../shading/planes.glsl"

uniform sampler2D u_source;
uniform bool u_is_emission;

out vec4 o_color;

void main() {
  o_color = look_texel(texelFetch(u_source, ivec2(gl_FragCoord.xy), 0), u_is_emission, kIsLinear);
}
