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

Rect ShadowMaps::area_of(size_t light) const {
  return {0, top_of(light), plans[light].size().x, plans[light].size().y};
}

Rect ShadowMaps::area_of(size_t light, size_t face) const {
  const Size size = plans[light].face;
  const Size corner = plans[light].place_of(face) * size;
  return {corner.x, corner.y + top_of(light), size.x, size.y};
}

void ShadowMaps::send_changes() const {
  if (const Size had = sent ? sent->size() : Size(0); glm::max(had, size()) != had) {
    sent.emplace(gl::TextureSpec{glm::max(had, size())});
    sent_versions.clear();
  }
  sent_versions.resize(plans.size());
  for (size_t light = 0; light < plans.size(); ++light) {
    const size_t version = histories[light].version();
    if (std::exchange(sent_versions[light], version) == version) {
      continue;
    }
    const Rect whole = area_of(light);
    if (!whole.empty() && std::ranges::count(packed[light].known, whole, &MapPiece::area) == 0) {
      const ImageF blank(whole.width, whole.height,
                         {shading::kNothing, shading::kNothing, shading::kNothing, 0});
      sent->write({whole.x, whole.y}, {whole.width, whole.height}, blank.pixels.data());
    }
    for (const MapPiece& piece : packed[light].known) {
      send(*packed[light].texels, piece.area, 0, *sent, piece.shift);
    }
  }
}

void ShadowMaps::apply(const gl::Program& program, const View& view) const {
  if (!atlas) {
    send_changes();
  }
  program.set("u_shadow_atlas", atlas ? atlas->texture() : *sent, 12);
  for (size_t light = 0; light < plans.size(); ++light) {
    program.set(fmt::format("u_to_maps[{}]", light).c_str(),
                plans[light].from_world * glm::inverse(view.from_world));
    program.set(fmt::format("u_maps[{}]", light).c_str(), layout_of(light));
  }
}

NativeMap ShadowMaps::native(size_t light, const glm::mat4& to_world) const {
  return {atlas ? &mirror.of(*atlas, 4) : &*packed[light].texels,
          plans[light].from_world * to_world, layout_of(light), plans[light].is_point,
          atlas ? std::vector{MapPiece{whole_area(atlas->size()), Size(0)}} : packed[light].known};
}

}  // namespace pfx
