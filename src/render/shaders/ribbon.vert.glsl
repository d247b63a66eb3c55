#include "particle_vertex.glsl"

layout(location = 0) in vec4 a_position;  // w: intensity
layout(location = 1) in vec4 a_color;
layout(location = 2) in vec4 a_cell;
layout(location = 3) in vec4 a_place;  // u along the ribbon, v_across, v_from_head
layout(location = 4) in vec4 a_spine;  // the middle line's point, and the half width there
layout(location = 5) in vec3 a_tangent;
layout(location = 6) in vec3 a_next_position;

void main() {
  paint_vertex(a_color, a_position.w, a_cell);
  place_vertex(a_position.xyz, a_next_position);
  v_local = vec2(a_place.x, 0.5);
  v_across = a_place.yz;
  v_from_head = a_place.w;
#ifdef FLAT
  vec3 across = unit(a_position.xyz - a_spine.xyz);
  round_vertex(a_spine.xyz, a_spine.w, a_tangent - across * dot(a_tangent, across),
               across * -sign(a_place.y));
#else
  round_vertex(a_spine.xyz, a_spine.w, a_tangent, vec3(-a_tangent.y, a_tangent.x, 0.0));
#endif
}
