#include "render/volumes/vectors.hpp"

#include <glm/geometric.hpp>

namespace pfx {

void shade_normals(Medium& medium, const View& view, int jobs) {
  const CellLayout& layout = medium.layout;
  const glm::mat3 to_view = glm::mat3(view.from_world) * glm::mat3(medium.to_world.rotation);
  const int last = static_cast<int>(layout.count) - 1;
  const auto body = [&](int i) {
    const glm::vec2 matter = medium.matter[std::clamp(i, 0, last)];
    return matter.y > medium.ramp.darkest()
               ? matter.x + medium.ramp.at(matter.y).a * matter.y * medium.flame_depth
               : matter.x;
  };
  medium.fill(medium.shade.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
    for (int x = 0, i = row.index; x < row.count; ++x, ++i) {
      glm::vec3 outward(0);
      for (int axis = 0; axis < layout.axes(); ++axis) {
        const int s = layout.stride[axis];
        outward[axis] = 2 * (body(i - s) - body(i + s)) + body(i - 2 * s) - body(i + 2 * s);
      }
      // A plane is a relief that faces the viewer, and so is a gas where it is even.
      const glm::vec3 normal =
          to_view * outward + glm::vec3(0, 0, body(i) * (medium.is_flat() ? 1.0F : 0.1F));
      out[x] = {normal / std::max(glm::length(normal), 1e-15F), 0};
    }
  });
}

void shade_motion(Medium& medium, const View& view, const View& next_view, const Transform& next,
                  float interval, int jobs) {
  const glm::mat4 now = view.from_world * matrix_of(medium.state.to_world());
  const glm::mat4 later = next_view.from_world * matrix_of(next * medium.state.grid);
  const float flowing = std::min(interval, medium.state.flows_for);
  const GasField& velocity = medium.state.gas->velocity;
  const auto flow = Lattice<glm::vec4>::like(velocity, jobs,
                                             [&](const glm::vec3& /*place*/, const glm::vec3& own) {
                                               return later * glm::vec4(own * flowing, 0);
                                             });
  const glm::mat4 moved = later - now;
  medium.fill(medium.shade.get(), jobs, [&](const Medium::Row& row, std::span<glm::vec4> out) {
    if (flow.points.empty()) {
      std::ranges::fill(out, glm::vec4(0));
    } else {
      flow.read(row.start + medium.corner, out);
    }
    const glm::vec4 first = moved * glm::vec4(row.start + medium.corner, 1);
    for (int x = 0; x < row.count; ++x) {
      out[x] += first + moved[0] * static_cast<float>(x);
    }
  });
}

}  // namespace pfx
