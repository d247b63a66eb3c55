// Only gas has any. A mean is of two numbers, and the third counts the weight.
vec3 plane_value() {
#ifdef IS_GAS
  return vec3(texelFetch(u_reach, ivec2(gl_FragCoord.xy), 0).w, 0.0, 1.0);
#else
  return vec3(0.0, 0.0, 1.0);
#endif
}
