#include "render/surface_cache.hpp"

#include <glm/matrix.hpp>

#include "base/threads.hpp"

namespace pfx {

void SurfaceCache::renew(Size size, bool has_emission,
                         const std::function<void(Target&, const Rect&)>& draw) {
  if (!surfaces_ || (has_emission && surfaces_->channels() < kChannelsWithEmission)) {
    drawn_ = has_emission ? Target(size, {GL_RGBA32F, GL_RGBA32F, GL_RGBA32F})
                          : Target(size, {GL_RGBA32F, GL_RGBA32F});
    surfaces_.emplace(size, has_emission ? kChannelsWithEmission : kSurfaceChannels);
    stale_ = whole_area(size);
  }
  const Rect area = std::exchange(stale_, {});
  if (area.empty()) {
    return;
  }
  if (const Rect old = overlap(area, drawn_->touched()); !old.empty()) {
    drawn_->erase(old);
  }
  draw(*drawn_, area);
  const Rect changed = overlap(area, drawn_->touched());
  drawn_->copy_to(changed, *surfaces_);
  for (Shadow& shadow : shadows_) {
    shadow.stale = united(shadow.stale, changed);
  }
}

const Raster& SurfaceCache::shadow_of(size_t light, const Stage& stage, const LitSurfaces& lit) {
  const ShadowMaps& maps = *stage.shadows;
  const Size size = surfaces_->size();
  const Size tiles = (size + kShadowTile - 1) / kShadowTile;
  if (shadows_.size() == light) {
    shadows_.push_back({.shares = Raster(size, 1),
                        .reads = std::vector<Rect>(static_cast<size_t>(tiles.x) * tiles.y),
                        .stale = drawn_->touched()});
  }
  Shadow& shadow = shadows_[light];
  const ShaderLight& now = lit.lights[light];
  // Flicker only scales a light, which leaves its shadow as it is.
  if (shadow.plan != maps.plans[light] || shadow.top != maps.top_of(light) ||
      shadow.light.place != now.place ||
      shadow.light.inverse_range_squared != now.inverse_range_squared) {
    shadow.stale = drawn_->touched();
  }
  shadow.plan = maps.plans[light];
  shadow.top = maps.top_of(light);
  shadow.light = now;
  const MapHistory& history = maps.histories[light];
  const size_t since = std::exchange(shadow.version, history.version());
  const Rect stale = std::exchange(shadow.stale, {});
  const Rect area = since == history.version() ? stale : united(stale, drawn_->touched());
  if (area.empty()) {
    return shadow.shares;
  }
  const NativeMap map = maps.native(light, glm::inverse(lit.view.from_world));
  const Rect rows = reduced(area, kShadowTile.y);
  const Rect columns = reduced(area, kShadowTile.x);
  // Whole tiles, so that a pixel's share does not depend on what was stale.
  parallel_for(rows.height, stage.target->deferred()->jobs(), [&](size_t index) {
    const int row = rows.y + static_cast<int>(index);
    for (int column = columns.x; column < columns.x + columns.width; ++column) {
      const Rect tile =
          overlap({column * kShadowTile.x, row * kShadowTile.y, kShadowTile.x, kShadowTile.y},
                  whole_area(size));
      Rect& read = shadow.reads[static_cast<size_t>(row) * tiles.x + column];
      if (!overlap(tile, stale).empty() || history.has_changed(read, since)) {
        read = cast_shadow(lit, now, map, shadow.shares, tile);
      }
    }
  });
  return shadow.shares;
}

void SurfaceCache::paint(const Stage& stage, const Rect& area, ColorSpace space, bool catches) {
  LitSurfaces lit{&*surfaces_,         *stage.view,       space,           stage.lights->ambient(),
                  stage.lights->all(), stage.has_lamps(), stage.has_glow()};
  for (size_t light = 0; stage.shadows != nullptr && light < stage.shadows->plans.size(); ++light) {
    lit.shadows.push_back(&shadow_of(light, stage, lit));
  }
  stage.target->paint(area, [lit, catches](Raster& picture, const Rect& part) {
    (catches ? catch_shadows : light_surfaces)(lit, picture, part);
  });
}

}  // namespace pfx
