// Diffuse light, and its shadows.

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

// The share of a light that the texel (x, y) of a receiver's tent stops. shadow_map.frag.glsl says
// what it holds. It counts only if it stands clear of the tangent plane, so nothing shadows itself
// at any slope and no bias need part a shadow from its caster; and only if it is more before the
// point than beside it, so that a corner stays lit.
SHARED Float stopped_by(Float4 texel, Receiver at, Float x, Float y, bool with_translucent) {
  Float across = x + at.offset.x;
  Float down = y + at.offset.y;
  Float aside = (abs(across) + abs(down)) * at.width;
  Float rise = across * at.tilt.x + down * at.tilt.y;
  Float climb = at.level - rise * at.spread;
  Float clearance = 0.5F * at.width + 0.12F * aside;
  Float3 gaps = at.distance - Float3(texel);
  Float3 heights = rise + gaps * climb;
  Float doubled = 2.0F * floor(texel.w * 0.5F);
  Float near = doubled * (1.0F / 32.0F);
  Float share = only(heights.x >= clearance && gaps.x >= aside, near) +
                only(heights.y >= clearance && gaps.y >= aside, 1.0F - near);
  if (with_translucent) {
    share = share + (1.0F - share) * only(heights.z >= clearance && gaps.z >= 0.0F, texel.w - doubled);
  }
  float per_area = 1.0F / (at.radius * at.radius * at.radius * at.radius);
  return share * ((at.radius - abs(across)) * (at.radius - abs(down)) * per_area);
}
