#include "render/shadow_maps.hpp"

#include <fmt/core.h>

#include <glm/matrix.hpp>

namespace pfx {

int ShadowMaps::top_of(size_t light) const {
  int top = 0;
  for (const MapPlan& plan : std::span(plans).first(light)) {
    top += plan.size().y;
  }
  return top;
}

glm::vec4 ShadowMaps::layout_of(size_t light) const {
  return {plans[light].face, top_of(light), plans[light].zoom};
}

void ShadowMaps::apply(const gl::Program& program, const View& view) const {
  program.set("u_shadow_atlas", atlas->texture(), 12);
  for (size_t light = 0; light < plans.size(); ++light) {
    program.set(fmt::format("u_to_maps[{}]", light).c_str(),
                plans[light].from_world * glm::inverse(view.from_world));
    program.set(fmt::format("u_maps[{}]", light).c_str(), layout_of(light));
  }
}

NativeMap ShadowMaps::native(size_t light, const glm::mat4& to_world) const {
  return {&mirror.of(*atlas, 4), plans[light].from_world * to_world, layout_of(light),
          plans[light].is_point};
}

}  // namespace pfx
