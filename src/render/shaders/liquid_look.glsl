// The light that a point of a liquid sends to the viewer. It is linear and premultiplied.
#define TAPS 2
#define WITH_TRANSLUCENT false
#include "shadows.glsl"

uniform vec3 u_up;

struct Sheen {
  vec3 diffuse;
  vec3 through;  // what it gathers on the side away from each light, as a lens does
  vec3 highlight;
  vec3 sky;  // the brightness of the surroundings that it mirrors
};

// A highlight is wider where the surface bends within a sample, or it would twinkle.
void add_light(inout Sheen sheen, ShaderLight light, float share) {
  Arrival arrival = arriving(light, spot.position, u_particle);
  vec3 light_here = light.radiance * (arrival.share * share);
  float facing = dot(spot.normal, arrival.towards);
  sheen.diffuse += light_here * pow(max(facing * 0.6 + 0.4, 0.0), 1.5);
  vec3 across = arrival.towards - spot.to_viewer * dot(arrival.towards, spot.to_viewer);
  sheen.through += light_here * smoothstep(0.15, 0.9, -dot(spot.normal, across));
  float mirrored = dot(spot.normal, unit(arrival.towards + spot.to_viewer));
  sheen.highlight += light_here * (smoothstep(0.965, 0.992, mirrored) + 0.12 * pow(max(mirrored, 0.0), 24.0));
  sheen.sky += light.radiance * (arrival.share * 0.3);
}

Sheen sheen_here() {
  Sheen sheen = Sheen(u_ambient * (1.0 + 0.4 * dot(spot.normal, u_up)), vec3(0.0), vec3(0.0), u_ambient);
  int first = 0;
#ifdef MAPPED
  for (; first < MAPPED; ++first) {
    add_light(sheen, u_lights[first], 1.0 - stopped_share(first, spot.position, spot.normal));
  }
#endif
  for (int i = first; i < u_light_count; ++i) {
    add_light(sheen, u_lights[i], 1.0);
  }
  return sheen;
}

float banded(float value) {
#ifdef BANDS
  return BANDS == 1 ? 0.7 : min(floor(value * float(BANDS)), float(BANDS - 1)) / float(max(BANDS - 1, 1));
#else
  return value;
#endif
}

float crust_here() {
#ifdef BANDS
  return step(0.0, spot.skin.w);
#else
  return smoothstep(-0.22, 0.22, spot.skin.w);
#endif
}

// Thick parts that face the viewer are the hottest, and heat shows as red turning to yellow.
vec3 glow_here() {
  float core = max(dot(spot.normal, spot.to_viewer), 0.0);
  float heat = (0.3 + 0.7 * core) * (1.0 - 0.6 * exp(-spot.thickness / (3.0 * u_particle)));
  heat = banded(heat * mix(0.3, 1.15, smoothstep(-0.1, 0.9, -spot.skin.w)));
  vec3 hue = spot.color / max(brightest(spot.color), 1e-6);
  vec3 hot = pow(max(hue, 1e-6), vec3(mix(1.7, 0.35, heat))) * brightest(spot.color);
  float bare = 1.0 - crust_here();
  return hot * (spot.skin.x * (0.1 + heat) * (0.012 + bare * bare));
}

// Light that goes deeper before it comes back has lost more of the weak channels.
vec3 body_color() {
  float depth = 1.0 - exp(-spot.thickness * spot.murk * 0.4);
  float top = max(brightest(spot.color), 1e-6);
  vec3 color = pow(max(spot.color / top, 1e-6), vec3(mix(0.8, 1.35, depth))) * top;
  color *= mix(1.1, 0.75, depth) / (1.0 + 4.0 * spot.skin.x);
  return mix(color, vec3(0.035, 0.028, 0.026), crust_here());
}

vec4 liquid_light() {
#if defined(EMISSION)
  return vec4(glow_here(), 1.0) * spot.alpha;
#elif defined(ALBEDO)
  return vec4(spot.color, 1.0) * spot.alpha;
#elif defined(WHITE)
  return vec4(light_on_surface(spot.position, spot.normal), 1.0) * spot.alpha;
#else
  Sheen sheen = sheen_here();
  float gloss = spot.skin.y * (1.0 - 0.7 * crust_here());
#ifdef BANDS
  float tone = banded(clamp(luminance(sheen.diffuse) * 0.62, 0.0, 1.0));
  vec3 color = pow(max(spot.color, 1e-6), vec3(mix(1.7, 0.7, tone))) / (1.0 + 4.0 * spot.skin.x);
  color = mix(color, vec3(0.04, 0.03, 0.03), crust_here()) + glow_here();
  return vec4(luminance(sheen.highlight) * gloss > 0.6 ? vec3(1.0) : color, 1.0) * spot.alpha;
#else
  float clear = exp(-6.0 * u_particle * spot.murk);  // of the liquid itself, however thick it is here
  float slant = 1.0 - max(dot(spot.normal, spot.to_viewer), 0.0);
  // Through a clear one, a turned ray finds the bright sky or the dark ground.
  float seen = dot(refract(-spot.to_viewer, spot.normal, 0.6) + spot.to_viewer, u_up);
  vec3 lens = sheen.sky * mix(0.25, 1.1, smoothstep(-0.9, 0.5, seen)) + sheen.through * 0.7;
  vec3 body = body_color() * mix(sheen.diffuse * 0.62 + sheen.through * 0.3 * gloss, lens, clear * 0.55);
  // It mirrors the same, most of all where it is seen at a slant.
  float mirror = gloss * mix(0.02, 0.9, pow(slant, mix(4.5, 2.2, clear)));
  float height = dot(reflect(-spot.to_viewer, spot.normal), u_up);
  float horizon = smoothstep(-0.35, 0.4, height);
  vec3 sky = mix(body_color() * 0.12, mix(spot.color, vec3(1.0), 0.65), horizon) * sheen.sky;
  vec4 color = over(vec4(sky, 1.0) * mirror, vec4(body + glow_here(), 1.0) * spot.alpha);
  // A window over the viewer's shoulder gives a glint even where no light does.
  float window = dot(spot.normal, unit(spot.to_viewer + vec3(0.24, 0.3, 0.0)));
  vec3 highlight = (sheen.highlight * 0.7 + sheen.sky * 0.3 * smoothstep(0.975, 0.996, window)) * gloss;
  return over(vec4(highlight, min(brightest(highlight), 1.0)), color);
#endif
#endif
}
