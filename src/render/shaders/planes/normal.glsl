vec3 plane_value() {
  return surface_normal();
}
