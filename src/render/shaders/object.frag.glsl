#include "object_surface.glsl"
#define TAPS 4
#define WITH_TRANSLUCENT true
#include "shadows.glsl"

layout(location = 0) out vec4 o_color;
#ifdef PLANE
layout(location = 1) out vec4 o_strength;
#elif defined(SURFACES)
layout(location = 1) out vec4 o_place;
layout(location = 2) out vec4 o_emission;
#endif

vec3 light_here(vec3 normal) {
#ifdef CARRIED_LIGHTS
  vec3 sum = v_ambient;
  for (int i = 0; i < CARRIED_LIGHTS; ++i) {
    ShaderLight light = ShaderLight(v_places[i], v_radiances[i].rgb, v_radiances[i].w);
    sum += one_light_on_surface(light, v_position, normal);
  }
  return sum;
#else
  return light_on_surface(v_position, normal);
#endif
}

vec3 light_stopped(vec3 normal) {
  vec3 sum = vec3(0.0);
#ifdef MAPPED
  for (int i = 0; i < MAPPED; ++i) {
    vec3 arrived = one_light_on_surface(u_lights[i], v_position, normal);
    if (arrived != vec3(0.0)) {
      sum += arrived * stopped_share(i, v_position, normal);
    }
  }
#endif
  return sum;
}

float surface_distance() {
  return -v_position.z;
}

vec3 surface_normal() {
  return shown_normal(v_normal, cross(dFdy(v_position), dFdx(v_position)));
}

#include PLANE

void main() {
  vec4 color = surface_color();
#if defined(PLANE)
  o_color = vec4(plane_value(), 1.0);
#elif defined(SURFACES)
  o_color = vec4(color.rgb, 1.0);
  o_place = vec4(surface_normal(), v_position.z);
  o_emission = vec4(v_emissive, 0.0);
#elif defined(CATCHER)
  vec3 normal = surface_normal();
  o_color = vec4(0.0, 0.0, 0.0, caught_shadow(light_stopped(normal), light_here(normal)));
#else
  vec3 normal = surface_normal();
  vec3 light = light_here(normal) - light_stopped(normal);
  o_color = vec4(shade_surface(color.rgb, light, v_emissive, kIsWhite, kIsLinear), 1.0);
#endif
#ifdef SEE_THROUGH
  o_color *= clamp(color.a, 0.0, 1.0);
#endif
#ifdef PLANE
  o_strength = vec4(o_color.a);
#endif
  cut_holes(color.a);
}
