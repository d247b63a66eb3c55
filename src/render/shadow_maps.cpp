#include "render/shadow_maps.hpp"

#include <fmt/core.h>

#include <glm/matrix.hpp>

namespace pfx {

bool MapHistory::has_changed(const Rect& in_atlas, size_t since) const {
  for (size_t version = since; version < version_; ++version) {
    if (version_ - version > recent_.size() ||
        !overlap(recent_[version % recent_.size()], in_atlas).empty()) {
      return true;
    }
  }
  return false;
}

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

Rect ShadowMaps::area_of(size_t light, size_t face) const {
  const Size size = plans[light].face;
  const Size corner = Size(face % 3, face / 3) * size;
  return {corner.x, corner.y + top_of(light), size.x, size.y};
}

void ShadowMaps::send_changes() const {
  if (!sent || sent->size() != raster->size()) {
    sent.emplace(gl::TextureSpec{raster->size()});
    sent_versions.clear();
  }
  sent_versions.resize(plans.size());
  for (size_t light = 0; light < plans.size(); ++light) {
    const size_t version = histories[light].version();
    if (std::exchange(sent_versions[light], version) == version) {
      continue;
    }
    for (size_t face = 0; face < known[light].size(); ++face) {
      for (const Rect& unknown : surround(known[light][face], area_of(light, face))) {
        raster->fill(unknown, {glm::vec3(shading::kNothing), 0});
      }
      send(*raster, area_of(light, face), 0, *sent);
    }
  }
}

void ShadowMaps::apply(const gl::Program& program, const View& view) const {
  if (raster) {
    send_changes();
  }
  program.set("u_shadow_atlas", raster ? *sent : atlas->texture(), 12);
  for (size_t light = 0; light < plans.size(); ++light) {
    program.set(fmt::format("u_to_maps[{}]", light).c_str(),
                plans[light].from_world * glm::inverse(view.from_world));
    program.set(fmt::format("u_maps[{}]", light).c_str(), layout_of(light));
  }
}

NativeMap ShadowMaps::native(size_t light, const glm::mat4& to_world) const {
  std::vector<Rect> areas = raster ? known[light] : std::vector{whole_area(atlas->size())};
  std::erase_if(areas, std::mem_fn(&Rect::empty));
  return {raster ? &*raster : &mirror.of(*atlas, 4), plans[light].from_world * to_world,
          layout_of(light), plans[light].is_point, areas};
}

}  // namespace pfx
