// Exposure, bloom and tone mapping in linear light, and then the background behind the result.
#include "color.glsl"
#include "../shading/tone.glsl"
#include "tiles.glsl"

uniform sampler2D u_source;
uniform sampler2D u_bloom;
uniform sampler2D u_backdrop;
uniform vec4 u_background;
uniform float u_exposure;
uniform float u_bloom_intensity;

out vec4 o_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 glow = vec3(0.0);
#ifdef BLOOM
  vec2 uv = gl_FragCoord.xy /
            mix(2.0 * vec2(textureSize(u_bloom, 0)), vec2(textureSize(u_source, 0)), kWraps);
  glow = texture(u_bloom, uv).rgb * u_bloom_intensity;
#endif
#ifdef BACKDROP
  vec4 behind = texelFetch(u_backdrop, pixel, 0);
#else
  vec4 behind = u_background;
#endif
  o_color = over(toned(texelFetch(u_source, pixel, 0), glow, u_exposure, TONEMAP, kIsLinear), behind);
}
