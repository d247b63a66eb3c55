// One vertex of an instanced model.
#include "particle_vertex.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_vertex_color;  // linear
layout(location = 4) in mat3x4 a_to_view;     // transposed
layout(location = 7) in vec4 a_color;
layout(location = 8) in vec4 a_cell;
layout(location = 9) in float a_intensity;
#ifdef DEFORMS
layout(location = 10) in vec3 a_next_position;
#else
#define a_next_position a_position
#endif
#ifdef MOTION
layout(location = 13) in mat3x4 a_next_to_view;
#else
#define a_next_to_view a_to_view
#endif

void main() {
  paint_vertex(a_color, a_intensity, a_cell);
#ifdef CUTOUT
  v_color.rgb *= from_linear(a_vertex_color.rgb);
  v_opacity = a_vertex_color.a;
#else
  v_color *= vec4(from_linear(a_vertex_color.rgb), 1.0) * a_vertex_color.a;
#endif
  place_vertex(vec4(a_position, 1.0) * a_to_view, vec4(a_next_position, 1.0) * a_next_to_view);
  v_local = a_uv;
  v_normal = unit(for_normals(transpose(mat3(a_to_view))) * a_normal);
}
