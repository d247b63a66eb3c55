// What the vertex shaders of particles share.
#include "particle.glsl"

uniform mat4 u_projection;

#ifdef DETAILED
layout(location = 11) in vec4 a_shifts;
layout(location = 12) in vec4 a_dissolve;
#endif

#ifdef DIMMED
layout(location = 13) in mat3x4 a_clearness;
#endif

void place_vertex(vec3 position, vec3 next_position) {
  v_position = position;
  gl_Position = u_projection * vec4(position, 1.0);
#ifdef MOTION
  v_now = gl_Position.xyw;
  v_next = (u_next_projection * vec4(next_position, 1.0)).xyw;
#endif
}

// `color` is sRGB with straight alpha.
void paint_vertex(vec4 color, float intensity, vec4 cell) {
  v_color = particle_color(color, intensity, kIsLinear);
  v_cell = cell;
#ifdef DIMMED
  for (int i = 0; i < (DIMMED + 3) / 4; ++i) {
    v_clearness[i] = a_clearness[i];
  }
#endif
#ifdef DETAILED
  v_shifts = a_shifts;
  v_dissolve = a_dissolve;
#endif
}

#ifndef MESH
// For a flat particle that stands for a round one, with its right and up in view space.
void round_vertex(vec3 center, float radius, vec3 right, vec3 up) {
  mat3 axes = ball_axes(right, up, u_projection[3].w == 1.0 ? vec3(0.0, 0.0, 1.0) : -center);
#ifdef LIT
  v_light = light_on_ball(center, radius, axes);
#endif
#ifdef DIMMED
  for (int i = 0; i < DIMMED; ++i) {
    v_light -= one_light_on_ball(u_lights[i], center, radius, axes) * (1.0 - CLEARNESS(i));
  }
#endif
#if defined(NORMALS) || defined(MAPPED)
  v_ball = vec4(center, radius);
  v_axes = axes;
#endif
}
#endif
