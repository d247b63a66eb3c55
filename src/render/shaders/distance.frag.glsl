// The distance to an object, pushed back by more than rounding and the snapping of vertices can
// move it, so that a particle lying on the surface shows.
#include "object_surface.glsl"

out float o_distance;

void main() {
  float gap = -v_position.z;
  o_distance = gap + abs(gap) * 2e-6 + fwidth(gap) / 32.0 + 1e-7;
  cut_holes(surface_color().a);
}
