// Reads the maps of the first MAPPED lights. shadow_map.frag.glsl says what a texel holds.
#ifdef MAPPED
uniform sampler2D u_shadow_atlas;
uniform mat4 u_to_maps[MAPPED];  // from view space
uniform vec4 u_maps[MAPPED];     // a face's size, the first row, and texels a unit

// Turns a point and its normal into the space of the face that sees it, and gives that face's place.
vec2 pick_face(inout vec3 point, inout vec3 normal) {
  vec3 size = abs(point);
  float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
  point = axis == 0.0 ? point.yzx : axis == 1.0 ? point.zxy : point;
  normal = axis == 0.0 ? normal.yzx : axis == 1.0 ? normal.zxy : normal;
  float row = float(point.z > 0.0);
  point.xz *= 1.0 - 2.0 * row;
  normal.xz *= 1.0 - 2.0 * row;
  return vec2(axis, row);
}

// The share of a light that is stopped before a surface, under a tent of TAPS texels a side. A texel
// counts only if it stands clear of the surface's tangent plane, so nothing shadows itself at any
// slope and no bias need part a shadow from its caster; and only if it is more before the point
// than beside it, so that a corner stays lit. Particles take only the solids.
float stopped_share(int light, bool is_point, vec3 position, vec3 normal) {
  vec4 map = u_maps[light];
  mat4 to_map = u_to_maps[light];
  vec3 point = (to_map * vec4(position, 1.0)).xyz;
  normal = mat3(to_map) * normal;
  vec2 corner = vec2(0.0, map.z);
  if (is_point) {
    corner += pick_face(point, normal) * map.xy;
  }
  float distance = -point.z;
  float width = max(is_point ? distance : 1.0, 1e-12) / map.w;
  vec2 centre = map.xy / 2.0 + vec2(point.x, -point.y) / width;
  const float kRadius = float(TAPS) / 2.0;
  bool is_inside = all(greaterThanEqual(centre, vec2(2.0))) && all(lessThan(centre, map.xy - 2.0));
  vec2 first = floor(centre - kRadius + 0.5) + 0.5;
  // A texel's ray is at the height `rise` over the plane at the point's own distance, and climbs by
  // `climb` for each unit nearer.
  vec2 tilt = vec2(normal.x, -normal.y) * width;
  float level = is_point ? -dot(point, normal) / max(distance, 1e-12) : normal.z;
  float spread = is_point ? 1.0 / max(distance, 1e-12) : 0.0;

  float stopped = 0.0;
  for (int y = 0; y < (is_inside ? TAPS : 0); ++y) {
    for (int x = 0; x < TAPS; ++x) {
      vec2 texel = first + vec2(x, y);
      vec2 offset = texel - centre;
      vec4 stored = texelFetch(u_shadow_atlas, ivec2(corner + texel), 0);
      float aside = (abs(offset.x) + abs(offset.y)) * width;
      float rise = dot(offset, tilt);
      float climb = level - rise * spread;
      vec3 gaps = distance - stored.rgb;
      vec3 is_clear = step(0.5 * width + 0.12 * aside, rise + gaps * climb);
      vec3 blocks = is_clear * step(vec3(aside, aside, 0.0), gaps);
      float doubled = 2.0 * floor(stored.a / 2.0);
      float share = mix(blocks.g, blocks.r, doubled / 32.0);
#ifdef VEILED
      share += (1.0 - share) * blocks.b * (stored.a - doubled);
#endif
      vec2 tent = (kRadius - abs(offset)) / (kRadius * kRadius);
      stopped += tent.x * tent.y * share;
    }
  }
  return is_inside ? stopped : 0.0;
}
#endif
