// Only a liquid has any. A mean is of two numbers, and the third counts the weight.
vec3 plane_value() {
#ifdef IS_LIQUID
  return vec3(spot.thickness, 0.0, 1.0);
#else
  return vec3(0.0, 0.0, 1.0);
#endif
}
