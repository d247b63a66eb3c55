#include "render/volumes/vectors.hpp"

#include <glm/geometric.hpp>

#include "gas/frame.hpp"

namespace pfx {

void shade_normals(Medium& medium, const View& view, int jobs) {
  const CellLayout& layout = medium.layout;
  const glm::mat3 to_view = glm::mat3(view.from_world) * glm::mat3(medium.to_world.rotation);
  const auto body = [&](int i) {
    const glm::vec2 matter = medium.matter[i];
    return matter.x + medium.ramp.at(matter.y).a * matter.y * medium.flame_depth;
  };
  const glm::ivec3 rim(2, 2, medium.is_flat() ? 0 : 2);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).within({rim, layout.size - rim}).for_each([&](int x, int y, int z) {
      const int i = layout.at(x, y, z);
      glm::vec3 outward(0);
      for (int axis = 0; axis < layout.axes(); ++axis) {
        const int s = layout.stride[axis];
        outward[axis] = 2 * (body(i - s) - body(i + s)) + body(i - 2 * s) - body(i + 2 * s);
      }
      // A plane is a relief that faces the viewer, and so is a gas where it is even.
      const glm::vec3 normal =
          to_view * outward + glm::vec3(0, 0, body(i) * (medium.is_flat() ? 1.0F : 0.1F));
      medium.shade[i] = normal / std::max(glm::length(normal), 1e-15F);
    });
  });
}

void shade_motion(Medium& medium, const View& view, const View& next_view, const Transform& next,
                  float interval, int jobs) {
  const CellLayout& layout = medium.layout;
  const Transform now = medium.state->to_world();
  const Transform later = next * medium.state->grid;
  const float flowing = std::min(interval, medium.state->flows_for);
  layout.for_layers(jobs, [&](int layer) {
    layout.layer(layer).for_each([&](int x, int y, int z) {
      const glm::vec3 place = glm::ivec3(x, y, z) + medium.corner;
      const glm::vec3 moved = place + medium.state->gas->velocity.at(place) * flowing;
      medium.shade[layout.at(x, y, z)] =
          next_view.point(later.point(moved)) - view.point(now.point(place));
    });
  });
}

}  // namespace pfx
