// What the motion pass carries to its fragments: clip x, y and w, now and one frame later.
#include "color.glsl"
#include "../shading/normals.glsl"
#include "../shading/planes.glsl"

#ifdef MOTION
VARYING vec3 v_now;
VARYING vec3 v_next;
uniform mat4 u_next_projection;
uniform vec2 u_size;

vec2 motion() {
  return motion_between(v_now, v_next, u_size.x, u_size.y).xy;
}
#endif
