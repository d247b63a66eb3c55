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

void ShadowMaps::apply(const gl::Program& program, const View& view) const {
  program.set("u_shadow_atlas", atlas->texture(), 12);
  for (size_t light = 0; light < plans.size(); ++light) {
    const MapPlan& plan = plans[light];
    program.set(fmt::format("u_to_maps[{}]", light).c_str(),
                plan.from_world * glm::inverse(view.from_world));
    program.set(fmt::format("u_maps[{}]", light).c_str(),
                glm::vec4(plan.face, top_of(light), plan.zoom));
  }
}

std::vector<SolidMap> ShadowMaps::read() const {
  std::vector<SolidMap> maps;
  for (const MapPlan& plan : plans) {
    const Rect area{0, top_of(maps.size()), plan.size().x, plan.size().y};
    maps.push_back({plan, ImageF(area.width, area.height)});
    atlas->read(area, maps.back().texels.pixels.data());
  }
  return maps;
}

}  // namespace pfx
