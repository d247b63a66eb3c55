// A soft ball lets light wrap round it: (1 + n . towards) / 2. That is linear in the normal n, so
// one matrix holds any number of lights. Multiply it by vec4(n, 1), with n along the given axes.
// This is worked out once for a particle, so C++ has it for one lane only.
SHARED mat4x3 one_light_on_ball(ShaderLight light, vec3 position, float radius, mat3 axes) {
  Arrival arrival = arriving(light, position, max(radius, 1e-6F));
  return outerProduct(light.radiance * (arrival.share * 0.5F), vec4(arrival.towards * axes, 1.0F));
}

// Of a flat particle that stands for a round one. Seen from behind, it still bulges to the viewer.
SHARED mat3 ball_axes(vec3 right, vec3 up, vec3 to_viewer) {
  vec3 out_of = cross(unit(right), unit(up));
  return mat3(unit(right), unit(up), dot(out_of, to_viewer) < 0.0F ? -out_of : out_of);
}
