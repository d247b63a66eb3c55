// A liquid's surface, which was found outside GL, with FINENESS samples along a pixel's side.
#undef VARYING  // what other shaders are handed, this one works out
#define VARYING
#include "gas.glsl"
#include "glass.glsl"
#include "lights.glsl"
#include "vectors.glsl"

uniform sampler2D u_shape;   // the normal, right, down and away, and the distance
uniform sampler2D u_body;    // the colour, and 1 / clarity
uniform sampler2D u_skin;    // glow, gloss, refraction and crust; or the motion in the world
uniform sampler2D u_amount;  // the coverage and the thickness
uniform sampler2D u_distances;
uniform vec4 u_area;  // that the images cover, in pixels
uniform vec3 u_lens;  // the pixel straight ahead, and the zoom
uniform float u_particle;
uniform float u_outline;
uniform vec4 u_outline_color;
uniform mat4 u_to_next;
uniform mat4 u_next_view;

layout(location = 0) out vec4 o_color;
#ifdef PLANE
layout(location = 1) out vec4 o_strength;
#endif

struct Spot {
  float coverage;
  vec2 pixel;
  vec3 position;
  vec3 to_viewer;
  vec3 normal;
  vec3 color;
  float murk;
  float thickness;
  float alpha;
  vec4 skin;
  bool is_outline;
};
Spot spot;

#include "liquid_look.glsl"

// An outline belongs to the nearest liquid around a sample, if that is well in front of it.
ivec2 outlined(ivec2 at) {
  spot.is_outline = false;
#ifdef OUTLINE
  bool is_liquid = texelFetch(u_amount, at, 0).x >= 0.5;
  float nearest = is_liquid ? texelFetch(u_shape, at, 0).w - 6.0 * u_particle : 1e30;
  ivec2 owner = at;
  for (int i = 0; i < 24; ++i) {
    float turn = float(i) * (i < 16 ? 0.3927 : 0.7854);
    vec2 way = vec2(cos(turn), sin(turn)) * (u_outline * float(FINENESS) * (i < 16 ? 1.0 : 0.5));
    // Halves go outward on every side, or the outline would be lopsided.
    ivec2 other = clamp(at + ivec2(way + sign(way) * 0.501), ivec2(0), ivec2(u_area.zw) * FINENESS - 1);
    float distance = texelFetch(u_shape, other, 0).w;
    if (texelFetch(u_amount, other, 0).x >= 0.5 && distance < nearest) {
      nearest = distance;
      owner = other;
      spot.is_outline = true;
    }
  }
  return owner;
#else
  return at;
#endif
}

void read_spot(ivec2 at) {
  spot.pixel = u_area.xy + (vec2(at) + 0.5) / float(FINENESS);
  vec2 ray = (spot.pixel - u_lens.xy) * vec2(1.0, -1.0) / u_lens.z;
  at = outlined(at);
  vec4 shape = texelFetch(u_shape, at, 0);
  vec4 body = texelFetch(u_body, at, 0);
  vec2 amount = texelFetch(u_amount, at, 0).xy;
  vec3 normal = shape.xyz * vec3(1.0, -1.0, -1.0) * u_particle;
#ifdef PERSPECTIVE
  spot.position = vec3(ray, -1.0) * shape.w;
  spot.to_viewer = unit(vec3(-ray, 1.0));
  normal.z += dot(normal.xy, ray);
#else
  spot.position = vec3(ray, -shape.w);
  spot.to_viewer = vec3(0.0, 0.0, 1.0);
#endif
  spot.normal = unit(normal + spot.to_viewer * (max(-dot(normal, spot.to_viewer), 0.0) + 1e-4));
  spot.color = body.rgb;
  spot.murk = body.a;
  spot.skin = texelFetch(u_skin, at, 0);
  spot.coverage = amount.x;
  spot.thickness = amount.y;
#ifdef OCCLUDED
  float room = texelFetch(u_distances, ivec2(gl_FragCoord.xy), 0).r - shape.w;
  spot.coverage *= clamp(room / (0.3 * u_particle) + 0.5, 0.0, 1.0);
  spot.thickness = clamp(room, 0.0, spot.thickness);
#endif
#ifdef BANDS
  spot.coverage = step(0.5, spot.coverage);
  spot.alpha = min(spot.murk * u_particle * 0.13, 1.0);  // at its murkiest, 8 a particle
#else
  spot.alpha = 1.0 - exp(-(spot.thickness + u_particle) * spot.murk);
#endif
}

#ifdef PLANE
float surface_distance() {
  return -spot.position.z;
}

vec3 surface_normal() {
  return spot.normal;
}
#endif

#include PLANE

// What the spot adds to its pixel, before its coverage.
vec4 spot_value() {
#if defined(BEND)
  // A ray turns by about a quarter of the surface's tilt, and goes on through the liquid.
  float zoom = u_lens.z;
#ifdef PERSPECTIVE
  zoom /= -spot.position.z;
#endif
  float path = min(spot.thickness + 2.0 * u_particle, 24.0 * u_particle);
  vec2 tilt = (spot.normal.xy - spot.to_viewer.xy) * vec2(1.0, -1.0);
  return vec4(-spot.position.z, tilt * (0.25 * spot.skin.z * path * zoom), 1.0);
#elif defined(PLANE)
#ifdef MOTION
  v_now = vec3(spot.pixel / u_size * 2.0 - 1.0, 1.0);
  vec4 next = u_to_next * vec4(spot.position, 1.0) + u_next_view * vec4(spot.skin.xyz, 0.0);
  v_next = (u_next_projection * next).xyw;
#endif
#ifdef SHADOW
  return vec4(plane_value(), 1.0) * spot.alpha;
#else
  return vec4(plane_value(), 1.0);
#endif
#else
  vec4 light = liquid_light();
#if defined(LIGHTS) && !defined(WHITE)
  if (spot.is_outline) {
#ifdef OUTLINE_COLOR
    return u_outline_color * spot.alpha;
#else
    light.rgb = spot.color * spot.color * (0.12 * light.a);
#endif
  }
#endif
  return vec4(from_linear(finite(light.rgb / max(light.a, 1e-6))), 1.0) * light.a;
#endif
}

void main() {
  ivec2 first = (ivec2(gl_FragCoord.xy) - ivec2(u_area.xy)) * FINENESS;
  vec4 sum = vec4(0.0);
  float distance = 0.0;
  float covered = 0.0;
  for (int i = 0; i < FINENESS * FINENESS; ++i) {
    read_spot(first + ivec2(i % FINENESS, i / FINENESS));
    if (spot.coverage > 0.0) {
      sum += spot_value() * spot.coverage;
      distance -= spot.position.z * spot.coverage;
      covered += spot.coverage;
    }
  }
  sum /= float(FINENESS * FINENESS);
  distance = covered > 0.0 ? distance / covered : 1e30;
#if defined(BEND)
  o_color = vec4(distance, sum.yz, 0.0);
#elif defined(PLANE)
  o_color = through_gas(through_glass(sum, distance), distance);
  o_strength = vec4(sum.a, sum.a * min(distance, 1e20), 0.0, sum.a);
#else
  o_color = sum;
#endif
}
