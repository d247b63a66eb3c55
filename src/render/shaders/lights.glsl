// Diffuse light, in view space. What shadows take is subtracted from it.
#include "color.glsl"
#include "../shading/uniform.glsl"
#include "../shading/light.glsl"
#include "../shading/normals.glsl"
#include "../shading/ball.glsl"

// A block must have a buffer even if nothing reads it, so a variant with no lights has none.
#ifdef LIGHTS
layout(std140) uniform LightBlock {
  ShaderLight u_lights[512];
};
#else
const ShaderLight u_lights[1] = ShaderLight[](ShaderLight(vec4(0.0), vec3(0.0), 0.0));
#endif
uniform int u_light_count;
uniform vec3 u_ambient;

vec3 one_light_on_surface(ShaderLight light, vec3 position, vec3 normal) {
  return light.radiance * share_on_surface(light, position, normal);
}

vec3 light_on_surface(vec3 position, vec3 normal) {
  vec3 sum = u_ambient;
  for (int i = 0; i < u_light_count; ++i) {
    sum += one_light_on_surface(u_lights[i], position, normal);
  }
  return sum;
}

mat4x3 light_on_ball(vec3 position, float radius, mat3 axes) {
  mat4x3 sum = mat4x3(vec3(0.0), vec3(0.0), vec3(0.0), u_ambient);
  for (int i = 0; i < u_light_count; ++i) {
    sum += one_light_on_ball(u_lights[i], position, radius, axes);
  }
  return sum;
}
