// Diffuse light, in view space. What shadows take is subtracted from it.

struct Light {
  vec4 place;     // a position with w = 1, or the direction towards the light with w = 0
  vec4 radiance;  // w is 1 / range^2
};

// A block must have a buffer even if nothing reads it, so a variant with no lights has none.
#ifdef LIGHTS
layout(std140) uniform LightBlock {
  Light u_lights[512];
};
#else
const Light u_lights[1] = Light[](Light(vec4(0.0), vec4(0.0)));
#endif
uniform int u_light_count;
uniform vec3 u_ambient;

// What reaches a point from one light, and from where. Closer than `radius` the light gets no
// brighter, and `towards` shortens, as the light then comes from all round.
vec3 arriving(Light light, vec3 position, float radius, out vec3 towards) {
  towards = light.place.xyz - position * light.place.w;
  float squared = dot(towards, towards);
  float reach = squared * light.radiance.w;
  float window = max(1.0 - reach * reach, 0.0);
  float nearness = inversesqrt(max(squared, radius * radius * light.place.w));
  towards *= nearness;
  return light.radiance.rgb * (window * window * nearness * nearness);
}

vec3 one_light_on_surface(Light light, vec3 position, vec3 normal) {
  vec3 towards;
  vec3 radiance = arriving(light, position, 1e-6, towards);
  return radiance * max(dot(normal, towards), 0.0);
}

vec3 light_on_surface(vec3 position, vec3 normal) {
  vec3 sum = u_ambient;
  for (int i = 0; i < u_light_count; ++i) {
    sum += one_light_on_surface(u_lights[i], position, normal);
  }
  return sum;
}

// A soft ball lets light wrap round it: (1 + n . towards) / 2. That is linear in the normal n, so
// one matrix holds any number of lights. Multiply it by vec4(n, 1), with n along the given axes.
mat4x3 one_light_on_ball(Light light, vec3 position, float radius, mat3 axes) {
  vec3 towards;
  vec3 radiance = arriving(light, position, max(radius, 1e-6), towards);
  return outerProduct(radiance * 0.5, vec4(towards * axes, 1.0));
}

mat4x3 light_on_ball(vec3 position, float radius, mat3 axes) {
  mat4x3 sum = mat4x3(vec3(0.0), vec3(0.0), vec3(0.0), u_ambient);
  for (int i = 0; i < u_light_count; ++i) {
    sum += one_light_on_ball(u_lights[i], position, radius, axes);
  }
  return sum;
}
