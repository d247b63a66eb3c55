// Moves a picture by the shift at each pixel.
#include "tiles.glsl"

uniform sampler2D u_source;
uniform sampler2D u_shifts;

out vec4 o_color;

void main() {
  vec2 size = vec2(textureSize(u_source, 0));
  vec2 shift = texelFetch(u_shifts, ivec2(gl_FragCoord.xy), 0).xy;
  vec2 uv = (gl_FragCoord.xy - shift) / size;
  o_color = texture(u_source, mix(clamp(uv, 0.0, 1.0), uv, kWraps));
}
