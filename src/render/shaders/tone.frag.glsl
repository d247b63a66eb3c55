// Exposure, bloom and tone mapping in linear light, and then the background behind the result.
#include "color.glsl"
#include "tiles.glsl"

uniform sampler2D u_source;
uniform sampler2D u_bloom;
uniform sampler2D u_backdrop;
uniform vec4 u_background;
uniform float u_exposure;
uniform float u_bloom_intensity;

out vec4 o_color;

vec3 tonemapped(vec3 x) {
#if defined(REINHARD)
  return x / (1.0 + x);
#elif defined(ACES)
  // Krzysztof Narkowicz's fit to the ACES curve.
  return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
#else
  return x;
#endif
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 source = texelFetch(u_source, pixel, 0);
  vec3 light = to_linear(source.rgb) * u_exposure;
#ifdef BLOOM
  vec2 uv = gl_FragCoord.xy /
            mix(2.0 * vec2(textureSize(u_bloom, 0)), vec2(textureSize(u_source, 0)), kWraps);
  light += texture(u_bloom, uv).rgb * u_bloom_intensity;
#endif
#ifdef BACKDROP
  vec4 behind = texelFetch(u_backdrop, pixel, 0);
#else
  vec4 behind = u_background;
#endif
  o_color = vec4(from_linear(tonemapped(finite(light))), source.a) + behind * (1.0 - source.a);
}
