// Diffuse light.

struct Arrival {
  Float3 towards;
  Float share;  // of the light's radiance
};

SHARED Float3 way_to(ShaderLight light, Float3 position) {
  return Float3(vec3(light.place)) - position * light.place.w;
}

// Reaches 1 at the light's range.
SHARED Float reach_of(ShaderLight light, Float3 position) {
  return dot(way_to(light, position), way_to(light, position)) * light.inverse_range_squared;
}

// Closer than `radius` the light gets no brighter, and `towards` shortens, as the light then comes
// from all round.
SHARED Arrival arriving(ShaderLight light, Float3 position, float radius) {
  Float3 way = way_to(light, position);
  Float reach = reach_of(light, position);
  Float window = max(1.0F - reach * reach, 0.0F);
  Float nearness = inversesqrt(max(dot(way, way), radius * radius * light.place.w));
  Arrival arrival;
  arrival.towards = way * nearness;
  arrival.share = window * window * (nearness * nearness);
  return arrival;
}

SHARED Float share_on_surface(ShaderLight light, Float3 position, Float3 normal) {
  Arrival arrival = arriving(light, position, 1e-6F);
  return arrival.share * max(dot(normal, arrival.towards), 0.0F);
}

// What a linear colour gives back of the light. The lamps of the six-way pass see it as white.
SHARED Float3 albedo(Float3 color, bool is_white) {
  return is_white ? Float3(vec3(1.0F)) : color;
}

// In the scene's colour space.
SHARED Float3 shade_surface(Float3 color, Float3 light, Float3 emission, bool is_white,
                            bool is_linear) {
  return from_linear(finite(albedo(color, is_white) * light + emission), is_linear);
}

// The alpha of the black that a shadow catcher shows.
SHARED Float caught_shadow(Float3 stopped, Float3 light) {
  return clamp(luminance(stopped) / max(luminance(light), 1e-12F), 0.0F, 1.0F);
}
