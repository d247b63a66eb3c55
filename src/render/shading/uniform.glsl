// What is the same in every lane, so C++ reads it only once.

// Laid out as a uniform block is.
struct ShaderLight {
  vec4 place;  // a position with w = 1, or the direction towards the light with w = 0
  vec3 radiance;
  float inverse_range_squared;
};

// By the cofactor matrix, which unlike the inverse also serves a flattened shape.
SHARED mat3 for_normals(mat3 m) {
  return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}
