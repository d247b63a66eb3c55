// What the motion pass carries to its fragments: clip x, y and w, now and one frame later.
#ifdef MOTION
VARYING vec3 v_now;
VARYING vec3 v_next;
uniform mat4 u_next_projection;
uniform vec2 u_size;

// In pixels, right and up. What will be behind the camera gets none.
vec2 motion() {
  vec2 change = (v_next.xy / v_next.z - v_now.xy / v_now.z) * u_size * vec2(0.5, -0.5);
  return v_next.z > 1e-6 ? clamp(change, -1e6, 1e6) : vec2(0.0);
}
#endif
