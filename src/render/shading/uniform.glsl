// What is the same in every lane, so C++ reads it only once.

// Laid out as a uniform block is.
struct ShaderLight {
  vec4 place;  // a position with w = 1, or the direction towards the light with w = 0
  vec3 radiance;
  float inverse_range_squared;
};

// A point and its tangent plane, as one face of a shadow map sees them.
struct Receiver {
  bool is_inside;
  float radius;  // of the tent that filters the map, in texels
  vec2 first;    // the tent's top left texel, in the atlas
  vec2 offset;   // of that texel's centre from the point
  float distance;
  float width;  // of a texel there
  // A texel's ray is dot(offset, tilt) over the plane at the point's own distance. It climbs by
  // `level`, less `spread` times that height, for each unit nearer.
  vec2 tilt;
  float level;
  float spread;
};

// From a point light's space to that of the face in this column and row of its map.
SHARED vec3 in_face(vec3 v, vec2 face) {
  v = face.x == 0.0F ? vec3(v.y, v.z, v.x) : face.x == 1.0F ? vec3(v.z, v.x, v.y) : v;
  float side = 1.0F - 2.0F * face.y;
  return vec3(v.x * side, v.y, v.z * side);
}

// `map` has a face's size, the map's first row in the atlas, and its texels a unit.
SHARED Receiver receiver_at(mat4 to_map, vec4 map, bool is_point, vec3 position, vec3 normal,
                            float radius) {
  vec3 point = mat3(to_map) * position + vec3(to_map[3]);
  normal = mat3(to_map) * normal;
  vec2 face = vec2(0.0F);
  if (is_point) {
    vec3 size = abs(point);
    face.x = size.x >= max(size.y, size.z) ? 0.0F : size.y >= size.z ? 1.0F : 2.0F;
    face.y = in_face(point, face).z > 0.0F ? 1.0F : 0.0F;
    point = in_face(point, face);
    normal = in_face(normal, face);
  }
  float reach = is_point ? max(-point.z, 1e-12F) : 1.0F;
  float spread = 1.0F / reach;
  vec2 centre = vec2(map) * 0.5F + vec2(point.x, -point.y) * (spread * map.w);
  vec2 first = floor(centre - radius + 0.5F);
  Receiver at;
  at.is_inside = centre.x >= 2.0F && centre.y >= 2.0F && centre.x < map.x - 2.0F &&
                 centre.y < map.y - 2.0F;
  at.radius = radius;
  at.first = vec2(0.0F, map.z) + face * vec2(map) + first;
  at.offset = first + 0.5F - centre;
  at.distance = -point.z;
  at.width = reach / map.w;
  at.tilt = vec2(normal.x, -normal.y) * at.width;
  at.level = is_point ? -dot(point, normal) * spread : normal.z;
  at.spread = is_point ? spread : 0.0F;
  return at;
}
