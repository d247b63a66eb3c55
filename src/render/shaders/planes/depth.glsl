// The second number tells a distance of 0 from an empty pixel, and the third counts the weight.
vec3 plane_value() {
  return vec3(surface_distance(), 1.0, 1.0);
}
