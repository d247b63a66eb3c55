// The distance to an object.
#include "object_surface.glsl"
#include "../shading/shadow.glsl"

out float o_distance;

void main() {
  o_distance = pushed_back(-v_position.z, fwidth(v_position.z));
  cut_holes(surface_color().a);
}
