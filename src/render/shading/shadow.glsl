// What a shadow map holds, and how it is read.

// Of a texel that nothing covers.
const float kNothing = 1e30F;

// A solid's distance is pushed back by more than rounding and the snapping of vertices can move it,
// so that a particle lying on it shows. `change` is how much it differs across and down a pixel.
SHARED Float pushed_back(Float distance, Float change) {
  return distance + abs(distance) * 2e-6F + change * (1.0F / 32.0F) + 1e-7F;
}

// The solids among the samples that were drawn for a texel, as two layers, so that an edge between
// them can move by less than a texel: their distances, and twice the near layer's sixteenths.
SHARED Float3 two_layers(Float distances[16], int count) {
  Float nearest = distances[0];
  Float farthest = distances[0];
  for (int i = 1; i < count; ++i) {
    nearest = min(nearest, distances[i]);
    farthest = max(farthest, distances[i]);
  }
  Float near = 0.0F;
  Float far = 0.0F;
  Float nears = 0.0F;
  for (int i = 0; i < count; ++i) {
    Bool is_near = distances[i] <= (nearest + farthest) * 0.5F;
    near = near + only(is_near, distances[i]);
    far = far + select(is_near, 0.0F, distances[i]);
    nears = nears + only(is_near, 1.0F);
  }
  Float fars = float(count) - nears;
  return Float3(near / nears, select(fars > 0.0F, far / max(fars, 1.0F), near / nears),
                nears * (32.0F / float(count)));
}

// X and Y are the solids' distances, and Z is the translucent layer's. W adds that layer's coverage
// to the solids' sixteenths. `sums` are those of the depth plane.
SHARED Float4 map_texel(Float3 solids, Float4 sums, int count) {
  return Float4(solids.x, solids.y, select(sums.z > 1e-12F, sums.x / max(sums.z, 1e-12F), kNothing),
                solids.z + clamp(sums.w / float(count), 0.0F, 1.0F));
}

// A point and its tangent plane, as one face of a shadow map sees them.
struct Receiver {
  Bool is_inside;
  Float column;  // of the top left texel of the tent that filters the map, in the atlas
  Float row;
  Float across;  // from the point to that texel's centre
  Float down;
  Float distance;
  Float width;  // of a texel there
  // At the point's own distance, a ray rises over the plane by these for each texel across and
  // down. It climbs by `level`, less `spread` times that height, for each unit nearer.
  Float tilt_across;
  Float tilt_down;
  Float level;
  Float spread;
};

// From a point light's space to that of the face in this column and row of its map.
SHARED Float3 in_face(Float3 v, Float column, Float row) {
  Bool is_x = column < 0.5F;
  Bool is_y = column < 1.5F;
  Float side = 1.0F - 2.0F * row;
  return Float3(select(is_x, v.y, select(is_y, v.z, v.x)) * side,
                select(is_x, v.z, select(is_y, v.x, v.y)),
                select(is_x, v.x, select(is_y, v.y, v.z)) * side);
}

SHARED Float3 turned(mat4 m, Float3 v) {
  return Float3(vec3(m[0])) * v.x + Float3(vec3(m[1])) * v.y + Float3(vec3(m[2])) * v.z;
}

// `map` has a face's size, the map's first row in the atlas, and its texels a unit. `radius` is the
// tent's, in texels.
SHARED Receiver receiver_at(mat4 to_map, vec4 map, bool is_point, Float3 position, Float3 normal,
                            float radius) {
  Float3 point = turned(to_map, position) + Float3(vec3(to_map[3]));
  normal = turned(to_map, normal);
  Float column = 0.0F;
  Float row = 0.0F;
  Float reach = 1.0F;
  if (is_point) {
    column = select(abs(point.x) >= max(abs(point.y), abs(point.z)), 0.0F,
                    select(abs(point.y) >= abs(point.z), 1.0F, 2.0F));
    row = only(in_face(point, column, row).z > 0.0F, 1.0F);
    point = in_face(point, column, row);
    normal = in_face(normal, column, row);
    reach = max(-point.z, 1e-12F);
  }
  Float spread = 1.0F / reach;
  Float x = map.x * 0.5F + point.x * (spread * map.w);
  Float y = map.y * 0.5F - point.y * (spread * map.w);
  Float left = floor(x - radius + 0.5F);
  Float top = floor(y - radius + 0.5F);
  Receiver at;
  at.is_inside = x >= 2.0F && y >= 2.0F && x < map.x - 2.0F && y < map.y - 2.0F;
  at.column = column * map.x + left;
  at.row = map.z + row * map.y + top;
  at.across = left + 0.5F - x;
  at.down = top + 0.5F - y;
  at.distance = -point.z;
  at.width = reach * (1.0F / map.w);
  at.tilt_across = normal.x * at.width;
  at.tilt_down = -normal.y * at.width;
  at.level = is_point ? -dot(point, normal) * spread : normal.z;
  at.spread = is_point ? spread : Float(0.0F);
  return at;
}

// How far what lies at these distances, in the texel (x, y) of its tent, is over a receiver's plane.
SHARED Float3 heights_over(Receiver at, Float3 distances, Float x, Float y) {
  Float rise = (x + at.across) * at.tilt_across + (y + at.down) * at.tilt_down;
  return rise + (at.distance - distances) * (at.level - rise * at.spread);
}

// The share of a light that such a texel stops. It counts only if it stands clear of the tangent
// plane, so nothing shadows itself at any slope and no bias need part a shadow from its caster; and
// only if it is more before the point than beside it, so that a corner stays lit.
SHARED Float stopped_by(Float4 texel, Receiver at, float x, float y, float radius,
                        bool with_translucent) {
  Float across = abs(x + at.across);
  Float down = abs(y + at.down);
  Float aside = (across + down) * at.width;
  Float clearance = 0.5F * at.width + 0.12F * aside;
  Float3 gaps = at.distance - Float3(texel);
  Float3 heights = heights_over(at, Float3(texel), x, y);
  Float doubled = 2.0F * floor(texel.w * 0.5F);
  Float near = doubled * (1.0F / 32.0F);
  Float share = only(heights.x >= clearance && gaps.x >= aside, near) +
                only(heights.y >= clearance && gaps.y >= aside, 1.0F - near);
  if (with_translucent) {
    share = share + (1.0F - share) * only(heights.z >= clearance && gaps.z >= 0.0F, texel.w - doubled);
  }
  return share * ((radius - across) * (radius - down) * (1.0F / (radius * radius * radius * radius)));
}
