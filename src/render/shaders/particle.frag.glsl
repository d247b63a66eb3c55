#include "gas.glsl"
#include "glass.glsl"
#include "particle.glsl"
#include "particle_surface.glsl"
#ifdef MESH
#define TAPS 4
#else
#define TAPS 2  // many sprites lie over each other
#endif
#define WITH_TRANSLUCENT false  // that comes as CLEARNESS
#include "shadows.glsl"

uniform sampler2D u_distances;
uniform float u_hardness;    // 1 / softness
uniform float u_distortion;  // in pixels

layout(location = 0) out vec4 o_color;
#ifdef STRENGTH
// Blended as the colour is, this becomes 1 - product(1 - alpha), and that times the mean distance.
layout(location = 1) out vec4 o_strength;
#endif

#ifdef MESH
vec3 surface_normal() {
  return shown_normal(v_normal, cross(dFdy(v_position), dFdx(v_position)));
}
#else
// Of the ball that fills a sprite, or the tube that fills a ribbon, along the particle's own axes.
// One that lies in a plane is flat.
vec3 round_normal() {
  vec2 side = (local_point() * 2.0 - 1.0) * vec2(1.0, -1.0);
#if defined(FLAT)
  side = vec2(0.0);
#elif defined(RIBBON)
  side.x = 0.0;
#endif
  return ball_normal(side.x, side.y);
}

#ifdef NORMALS
vec3 surface_normal() {
  return unit(v_axes * round_normal());
}
#endif
#endif

float surface_distance() {
  return -v_position.z;
}

#include PLANE

#ifdef LIT
#ifdef MESH
vec3 light_here() {
  vec3 normal = surface_normal();
  vec3 sum = light_on_surface(v_position, normal);
#ifdef DIMMED
  for (int i = 0; i < DIMMED; ++i) {
    sum -= one_light_on_surface(u_lights[i], v_position, normal) * (1.0 - CLEARNESS(i));
  }
#endif
#ifdef MAPPED
  for (int i = 0; i < MAPPED; ++i) {
    sum -= one_light_on_surface(u_lights[i], v_position, normal) * CLEARNESS(i) *
           stopped_share(i, v_position, normal);
  }
#endif
  return sum;
}
#else
vec3 light_here() {
  vec4 normal = vec4(round_normal(), 1.0);
  vec3 sum = v_light * normal;
#ifdef MAPPED
  for (int i = 0; i < MAPPED; ++i) {
    sum -= one_light_on_ball(u_lights[i], v_ball.xyz, v_ball.w, v_axes) * normal * CLEARNESS(i) *
           stopped_share(i, v_position, unit(way_to(u_lights[i], v_position)));
  }
#endif
  return sum;
}
#endif
#endif

uniform vec4 u_fresnel;

// The share of the fragment that objects and the particle's own edge leave.
float visibility() {
  float share = 1.0;
#ifdef OCCLUDED
  float solid = texelFetch(u_distances, ivec2(gl_FragCoord.xy), 0).r;
  share = unhidden_share(solid, -v_position.z, u_hardness);
#endif
#ifdef SMOOTH_EDGES
  share *= ribbon_overlap(v_across.x, v_across.y);
#endif
#ifdef FADES_IN
  share *= ribbon_fade(v_from_head);
#endif
  return share;
}

void main() {
  vec4 texel = surface_texel();
  vec4 color = shade_particle(texel, v_color);
#if defined(LIT)
  color = lit_particle(color, light_here(), kIsWhite, kIsLinear);
#elif defined(DARK)
  color.rgb = vec3(0.0);
#endif
#ifdef FRESNEL
  color = with_rim(color, v_position, surface_normal(), u_fresnel);
#endif
#ifdef DISSOLVE
  color = dissolved(color);
#endif
  color *= visibility();
  float strength = color.a;

#if defined(PLANE)
#ifdef ADDS_LIGHT
  strength = plane_weight(color, true);
#endif
  color.rgb = plane_value() * strength;
#elif defined(SHIFT)
  color.rgb = shift_by(texel, u_distortion * color.a);
#elif defined(SCREEN)
  color.rgb = min(color.rgb, 1.0);
#endif

#ifdef MESH
  // A hole must not hide the faces behind it.
  if (strength <= 0.0) {
    discard;
  }
#endif
#ifdef ADDS_LIGHT
  color.a = 0.0;
#endif
  o_color = through_gas(through_glass(color, -v_position.z), -v_position.z);
#ifdef STRENGTH
  o_strength = vec4(strength, strength * -v_position.z, 0.0, strength);
#endif
}
