// One corner of an instanced quad or, with POINT, a whole sprite as a point that covers it.
#include "particle_vertex.glsl"

layout(location = 0) in vec4 a_center;  // w: intensity
layout(location = 1) in vec4 a_right;   // to the edge; w: the size of the point, in pixels
layout(location = 2) in vec3 a_down;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec4 a_cell;
layout(location = 5) in vec3 a_next_center;
layout(location = 6) in vec3 a_next_right;
layout(location = 7) in vec3 a_next_down;
layout(location = 10) in vec4 a_box;  // centre and half extent of the part that is drawn

#ifdef POINT
uniform vec2 u_half_size;  // of the target

void main() {
  paint_vertex(a_color, a_center.w, a_cell);
  v_position = a_center.xyz;
  vec4 clip = u_projection * vec4(a_center.xyz, 1.0);
  vec2 center = clip.xy / clip.w;
  // A point whose centre is outside is dropped. Moved inside, it still covers what it did there.
  gl_Position = vec4(clamp(center, -0.999999, 0.999999), 0.0, 1.0);
  // Drivers round the size, which would scale gl_PointCoord; sixteenths are left alone.
  gl_PointSize = max(ceil(a_right.w * 16.0) / 16.0, 1.0);

  vec2 clip_to_point = u_half_size / gl_PointSize;
  v_center = 0.5 + (center - gl_Position.xy) * clip_to_point;
  vec2 zoom = vec2(u_projection[0].x, u_projection[1].y) * clip_to_point / clip.w;
  vec2 right = a_right.xy * zoom;
  vec2 down = a_down.xy * zoom;
  // The two are at right angles, so each one's inverse is along itself.
  v_to_uv = vec4(right * (a_cell.z / dot(right, right)), down * (a_cell.w / dot(down, down)));
}
#else
void main() {
  paint_vertex(a_color, a_center.w, a_cell);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  place_vertex(a_center.xyz + a_right.xyz * corner.x + a_down * corner.y,
               a_next_center + a_next_right * corner.x + a_next_down * corner.y);
  v_uv = a_cell.xy + a_cell.zw * corner;
#ifdef DETAILED
  v_local = a_box.xy + a_box.zw * corner;
  vec3 right = a_right.xyz / a_box.z;
  vec3 down = a_down / a_box.w;
  vec3 middle = a_center.xyz + right * (0.5 - a_box.x) + down * (0.5 - a_box.y);
  round_vertex(middle, min(length(right), length(down)) / 2.0, right, -down);
#else
  v_local = vec2(0.5);
#endif
}
#endif
