#ifdef SCROLLS
uniform vec2 u_scroll;  // how far the texture slides over the particle in one frame

// The same in pixels, right and up.
vec2 sliding() {
  mat2 per_pixel = mat2(dFdx(local_point()), dFdy(local_point()));
  vec2 pixels = abs(determinant(per_pixel)) > 1e-20 ? inverse(per_pixel) * u_scroll : vec2(0.0);
  return clamp(pixels, -u_size, u_size) * vec2(1.0, -1.0);
}
#endif

// A mean is of two numbers, and the third counts the weight.
vec3 plane_value() {
#ifdef SCROLLS
  return vec3(motion() + sliding(), 1.0);
#else
  return vec3(motion(), 1.0);
#endif
}
