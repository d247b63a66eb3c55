// The light above the threshold, at half size.
#include "color.glsl"
#include "../shading/tone.glsl"
#include "tiles.glsl"

uniform sampler2D u_source;
uniform float u_exposure;
uniform float u_threshold;

out vec4 o_color;

vec3 excess(ivec2 pixel) {
  ivec2 last = textureSize(u_source, 0) - 1;
#if defined(TILE_X) || defined(TILE_Y)
  pixel = ivec2(mix(vec2(pixel), vec2(wrapped(pixel, last + 1)), kWraps));
#endif
  vec3 color = texelFetch(u_source, min(pixel, last), 0).rgb;
  bool inside = all(lessThanEqual(pixel, last));
  return inside ? light_above(color, u_exposure, u_threshold, kIsLinear) : vec3(0.0);
}

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * 2;
  vec3 sum = excess(corner) + excess(corner + ivec2(1, 0)) + excess(corner + ivec2(0, 1)) +
             excess(corner + ivec2(1, 1));
  o_color = vec4(sum / 4.0, 0.0);
}
