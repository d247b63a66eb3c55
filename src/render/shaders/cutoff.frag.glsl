// Cuts a merged layer at an alpha, and paints what is left in bands.
#include "color.glsl"
#include "edges.glsl"
#include "gas.glsl"
#include "glass.glsl"
#include "tiles.glsl"

uniform sampler2D u_layer;
uniform sampler2D u_layer_strength;  // its alpha, and that times its mean distance
uniform float u_cutoff;
#ifdef COLORS
uniform vec4 u_colors[COLORS];   // premultiplied
uniform float u_starts[COLORS];  // the tone from which each is used
#endif

layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_strength;

// What picks the band, from 0 to 1.
float tone_of(vec4 color) {
  vec3 own = to_srgb(color.rgb / max(color.a, 1e-12));
#ifdef COLORS
  return luminance(own) * color.a;
#else
  return brightest(own) * color.a;
#endif
}

#ifdef ROUNDS
uniform float u_rounding;

// It leans away from where the shape is, over a spiral of taps. At a straight edge it lies flat.
vec3 merged_normal() {
  const int kTaps = 96;
  vec2 inward = vec2(0.0);
  float weights = 0.0;
  for (int i = 0; i < kTaps; ++i) {
    float radius = sqrt((float(i) + 0.5) / float(kTaps));
    vec2 way = vec2(cos(float(i) * 2.39996), sin(float(i) * 2.39996));
    vec2 offset = way * max(radius * u_rounding, 1.0);
    float ahead = wrapped_texel(u_layer, ivec2(floor(gl_FragCoord.xy + offset))).a;
    float behind = wrapped_texel(u_layer, ivec2(floor(gl_FragCoord.xy - offset))).a;
    vec2 inside = smoothstep(0.0, min(2.0 * u_cutoff, 1.0), vec2(ahead, behind));
    inward += way * ((1.0 - radius * radius) * (inside.x - inside.y));
    weights += 1.0 - radius * radius;
  }
  vec2 lean = inward * vec2(-1.0, 1.0) * (1.75 / weights);
  return normalize(vec3(lean, sqrt(max(1.0 - dot(lean, lean), 1e-4))));
}
#endif

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 merged = texelFetch(u_layer, pixel, 0);
  vec4 alphas;
  vec4 tones;
  for (int i = 0; i < 4; ++i) {
    vec4 beside = wrapped_texel(u_layer, pixel + kAround[i]);
    alphas[i] = beside.a;
    tones[i] = tone_of(beside);
  }
  float alpha = max(merged.a, 1e-12);
  vec4 color = vec4(merged.rgb / alpha, 1.0);
  float tone = tone_of(merged);
#ifdef ROUNDS
  color.rgb = merged.a > 1e-6 ? merged_normal() : vec3(0.0);
#endif
#if defined(BANDS)
  float bands = float(BANDS);
  float border = floor(tone * bands + 0.5);  // the nearest; a little over it still counts as on it
  float band = border + share_past(border / bands + 0.002, tone, slope_of(tones));
  band = clamp(band, 1.0, max(ceil(brightest(color.rgb) * bands - 0.01), bands));
  color.rgb = from_srgb(to_srgb(color.rgb) * (band / bands * alpha / max(tone, 1e-12)));
#elif defined(COLORS)
  color = u_colors[0];
  for (int i = 1; i < COLORS; ++i) {
    color = mix(color, u_colors[i], share_past(u_starts[i], tone, slope_of(tones)));
  }
#endif
  color *= merged.a > 1e-6 ? share_past(u_cutoff, merged.a, slope_of(alphas)) : 0.0;
  float strength = color.a;
#ifdef SCREEN
  color.rgb = min(color.rgb, 1.0);
#endif
#ifdef ADDS_LIGHT
  color.a = 0.0;
#endif
  float distance = texelFetch(u_layer_strength, pixel, 0).y / alpha;
  o_color = through_gas(through_glass(color, distance), distance);
  o_strength = vec4(strength, strength * distance, 0.0, strength);
}
