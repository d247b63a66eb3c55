#include "object.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec3 a_next_position;

uniform mat4 u_to_view;
uniform mat4 u_next_to_view;
uniform mat4 u_projection;
uniform vec2 u_repeat;
uniform vec3 u_color;
uniform vec3 u_emissive;

// Surfaces are drawn where their depth equals what another program wrote.
invariant gl_Position;

void main() {
  vec4 position = u_to_view * vec4(a_position, 1.0);
  gl_Position = u_projection * position;
  v_position = position.xyz;
  v_normal = unit(for_normals(mat3(u_to_view)) * a_normal);
  v_uv = a_uv * u_repeat;
  v_color = a_color.rgb * u_color;
  v_opacity = a_color.a;
  v_emissive = u_emissive;
#ifdef CARRIED_LIGHTS
  v_ambient = u_ambient;
  for (int i = 0; i < CARRIED_LIGHTS; ++i) {
    v_places[i] = u_lights[i].place;
    v_radiances[i] = vec4(u_lights[i].radiance, u_lights[i].inverse_range_squared);
  }
#endif
#ifdef MOTION
  v_now = gl_Position.xyw;
  v_next = (u_next_projection * (u_next_to_view * vec4(a_next_position, 1.0))).xyw;
#endif
}
