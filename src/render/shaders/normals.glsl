vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

// By the cofactor matrix, which unlike the inverse also serves a flattened shape.
vec3 transform_normal(mat3 m, vec3 normal) {
  return unit(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal);
}

// Both sides are drawn, so the normal is turned to the side that shows. `face` is
// cross(dFdy(position), dFdx(position)), which looks at the viewer whatever the winding.
vec3 shown_normal(vec3 normal, vec3 face) {
  return unit(dot(normal, face) < 0.0 ? -normal : normal);
}
