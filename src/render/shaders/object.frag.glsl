#include "color.glsl"
#include "lights.glsl"
#include "normals.glsl"
#include "vectors.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec3 v_color;

uniform sampler2D u_texture;
uniform vec3 u_emissive;

layout(location = 0) out vec4 o_color;
#if defined(MOTION) || defined(NORMALS)
layout(location = 1) out vec4 o_strength;
#endif

void main() {
  vec3 normal = shown_normal(v_normal, cross(dFdy(v_position), dFdx(v_position)));
#if defined(MOTION)
  o_color = vec4(motion(), 1.0, 1.0);
  o_strength = vec4(1.0);
#elif defined(NORMALS)
  o_color = vec4(normal, 1.0);
  o_strength = vec4(1.0);
#else
  vec3 color = v_color;
#ifdef TEXTURED
  color *= texture(u_texture, v_uv).rgb;
#endif
  vec3 light = color * light_on_surface(v_position, normal) + u_emissive;
  o_color = vec4(from_linear(finite(light)), 1.0);
#endif
}
