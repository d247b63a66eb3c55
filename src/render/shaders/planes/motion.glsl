// A mean is of two numbers, and the third counts the weight.
vec3 plane_value() {
  return vec3(motion(), 1.0);
}
