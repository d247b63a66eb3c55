#include "color.glsl"
#include "object.glsl"

uniform sampler2D u_texture;

layout(location = 0) out vec4 o_color;
#ifdef PLANE
layout(location = 1) out vec4 o_strength;
#endif

vec3 light_here(vec3 normal) {
#ifdef CARRIED_LIGHTS
  vec3 sum = v_ambient;
  for (int i = 0; i < CARRIED_LIGHTS; ++i) {
    sum += one_light_on_surface(Light(v_places[i], v_radiances[i]), v_position, normal);
  }
  return sum;
#else
  return light_on_surface(v_position, normal);
#endif
}

vec3 surface_normal() {
  return shown_normal(v_normal, cross(dFdy(v_position), dFdx(v_position)));
}

#include PLANE

void main() {
#ifdef PLANE
  o_color = vec4(plane_value(), 1.0);
  o_strength = vec4(1.0);
#else
  vec3 color = v_color;
#ifdef TEXTURED
  color *= texture(u_texture, v_uv).rgb;
#endif
  vec3 light = color * light_here(surface_normal()) + v_emissive;
  o_color = vec4(from_linear(finite(light)), 1.0);
#endif
}
