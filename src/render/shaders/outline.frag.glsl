// The three steps of post/outline_pass.cpp: INSIDE, ROWS and COLUMNS.
#include "color.glsl"
#include "edges.glsl"
#include "tiles.glsl"

uniform sampler2D u_source;
uniform sampler2D u_inside;  // the share of each pixel that the silhouette has
uniform sampler2D u_rows;    // how far along the row its nearest pixel is, and that one's share
uniform sampler2D u_backdrop;
uniform float u_threshold;
uniform float u_width;
uniform vec4 u_color;
uniform vec4 u_background;

out vec4 o_color;

// The alpha that a straight export would give.
float strength_of(vec4 color) {
#if defined(LINEAR) && defined(SRGB_TARGET)
  color.rgb = linear_to_srgb(color.rgb);
#endif
  return clamp(max(color.a, brightest(color.rgb)), 0.0, 1.0);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 source = texelFetch(u_source, pixel, 0);
  float strength = strength_of(source);
#if defined(INSIDE)
  vec4 around;
  for (int i = 0; i < 4; ++i) {
    around[i] = strength_of(wrapped_texel(u_source, pixel + kAround[i]));
  }
  // An edge that is already sharp rises within a pixel, and so looks half as steep from its sides.
  float slope = min(2.0 * slope_of(around), 1.0);
  o_color = vec4(strength > 0.0 ? share_past(u_threshold, strength, slope) : 0.0);
#elif defined(ROWS)
  vec2 nearest = vec2(1e9, 0.0);
  for (int x = -REACH; x <= REACH; ++x) {
    vec2 here = vec2(abs(x), wrapped_texel(u_inside, pixel + ivec2(x, 0)).r);
    nearest = here.y > 0.0 && here.x - here.y < nearest.x - nearest.y ? here : nearest;
  }
  o_color = vec4(nearest, 0.0, 0.0);
#else
  float covered = 0.0;
  for (int y = -REACH; y <= REACH; ++y) {
    vec2 row = wrapped_texel(u_rows, pixel + ivec2(0, y)).xy;
    float share = u_width + row.y - length(vec2(row.x, y));
    covered = max(covered, row.y > 0.0 ? min(share, 1.0) : 0.0);
  }
  float inside = texelFetch(u_inside, pixel, 0).r;
#ifdef HARD
  covered = step(0.999, covered);
  source = inside > 0.0 ? vec4(source.rgb / max(strength, 1e-6), 1.0) : vec4(0.0);
#endif
  vec4 line = u_color * max(covered - inside, 0.0);
  // They share the pixel side by side, so the picture gives way only where there is no room.
  vec4 both = line + source * min((1.0 - line.a) / max(strength, 1e-6), 1.0);
#ifdef BACKDROP
  o_color = over(both, texelFetch(u_backdrop, pixel, 0));
#else
  o_color = over(both, u_background);
#endif
#endif
}
