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

Size ShadowMaps::size() const {
  Size all(1, std::max(top_of(plans.size()), 1));
  for (const MapPlan& plan : plans) {
    all.x = std::max(all.x, plan.size().x);
  }
  return all;
}

glm::vec4 ShadowMaps::layout_of(size_t light) const {
  return {plans[light].face, top_of(light), plans[light].zoom};
}

void ShadowMaps::apply(const gl::Program& program, const View& view) const {
  if (raster && (!sent || sent->size() != raster->size())) {
    sent.emplace(gl::TextureSpec{raster->size()});
    unsent = whole_area(raster->size());
  }
  if (raster) {
    send(*raster, std::exchange(unsent, {}), 0, *sent);
  }
  program.set("u_shadow_atlas", raster ? *sent : atlas->texture(), 12);
  for (size_t light = 0; light < plans.size(); ++light) {
    program.set(fmt::format("u_to_maps[{}]", light).c_str(),
                plans[light].from_world * glm::inverse(view.from_world));
    program.set(fmt::format("u_maps[{}]", light).c_str(), layout_of(light));
  }
}

NativeMap ShadowMaps::native(size_t light, const glm::mat4& to_world) const {
  return {raster ? &*raster : &mirror.of(*atlas, 4), plans[light].from_world * to_world,
          layout_of(light), plans[light].is_point};
}

}  // namespace pfx
