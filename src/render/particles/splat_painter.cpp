#include "render/particles/splat_painter.hpp"

#include <glm/geometric.hpp>

#include "base/os/per_thread.hpp"
#include "base/threads.hpp"
#include "render/particles/sprites.hpp"

namespace pfx {
namespace {

/// Sprites are made ready in pieces of this many, which stay in the cache and go to any thread.
constexpr size_t kSplatsInPiece = 4096;

/// Splats in drawing order for each band of rows. One that spans bands is in each.
struct BandedSplats {
  std::vector<Splat> splats;
  std::vector<uint32_t> ends;
  Rect area;

  [[nodiscard]] std::span<const Splat> of_band(size_t band) const {
    return std::span(splats).first(ends[band]).subspan(band > 0 ? ends[band - 1] : 0);
  }
};

Splat splat_of(const SpriteInstance& sprite, const View& view, ColorSpace space, Size atlas) {
  const glm::vec2 zoom = glm::vec2(1, -1) * view.zoom_at(sprite.center);
  const glm::vec2 right = glm::vec2(sprite.right) * zoom;
  const glm::vec2 down = glm::vec2(sprite.down) * zoom;
  const glm::vec2 texels(atlas);
  // The two axes are at right angles, so each one's inverse is along itself.
  return {view.pixel(sprite.center),
          glm::min(glm::abs(right) + glm::abs(down),
                   glm::sqrt(right * right + down * down) * sprite.rim),
          right / glm::dot(right, right),
          down / glm::dot(down, down),
          shading::particle_color(sprite.color, sprite.intensity, space == ColorSpace::linear),
          sprite.region * glm::vec4(texels, texels) - glm::vec4(0.5F, 0.5F, 0, 0),
          sprite.rim,
          -sprite.center.z};
}

BandedSplats band_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush) {
  auto& list = os::per_thread<SpriteList>();
  auto& splats = os::per_thread<std::vector<Splat>>();
  build_sprites(batch, stage, list);
  const View& view = *stage.view;
  const Size atlas = brush.atlas != nullptr ? brush.atlas->size() : Size(1);
  const int rows = stage.target->deferred()->band_rows();
  const int bands = (view.size.y + rows - 1) / rows;
  const auto for_bands = [&](const Splat& splat, const auto& visit) {
    const auto band_at = [&](float y) {
      return static_cast<int>(std::clamp(y, 0.0F, static_cast<float>(view.size.y - 1))) / rows;
    };
    const int last = band_at(splat.center.y + splat.reach.y - 0.5F);
    for (int band = band_at(splat.center.y - splat.reach.y + 0.5F); band <= last; ++band) {
      visit(band);
    }
  };
  BandedSplats banded{{}, std::vector<uint32_t>(bands), covered_area(list.pixels, view.size)};
  splats.clear();
  for (size_t i = 0; i < list.instances.size(); ++i) {
    Splat& splat =
        splats.emplace_back(splat_of(list.instances[i], view, batch.material.space(), atlas));
    if (batch.material.is_dark(stage)) {
      splat.color *= glm::vec4(0, 0, 0, 1);
    }
    if (brush.crossfades) {
      splat.next_cell = brush.texels_to(list.details[i].next_cell);
      splat.next_share = list.details[i].next_share;
    }
    for_bands(splat, [&](int band) { ++banded.ends[band]; });
  }
  banded.splats.resize(std::accumulate(banded.ends.begin(), banded.ends.end(), size_t{0}));
  std::exclusive_scan(banded.ends.begin(), banded.ends.end(), banded.ends.begin(), 0U);
  for (const Splat& splat : splats) {
    for_bands(splat, [&](int band) { banded.splats[banded.ends[band]++] = splat; });
  }
  return banded;
}

}  // namespace

bool draw_as_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush) {
  const DeferredRaster* deferred = stage.target->deferred();
  bool shows = false;
  // Large sprites are in many bands each, so only so many wait at a time.
  constexpr size_t kPiecesAtOnce = 16;
  constexpr size_t kMostWaiting = size_t{1} << 19;
  size_t waiting = 0;
  for (std::span rest = batch.indices; !rest.empty();) {
    std::vector<std::span<const uint32_t>> parts;
    for (; !rest.empty() && parts.size() < kPiecesAtOnce;
         rest = rest.subspan(parts.back().size())) {
      parts.push_back(rest.first(std::min(rest.size(), kSplatsInPiece)));
    }
    std::vector<BandedSplats> pieces(parts.size());
    parallel_for(pieces.size(), deferred->jobs(), [&](size_t i) {
      pieces[i] = band_splats({batch.material, batch.particles, nullptr, parts[i]}, stage, brush);
    });
    for (BandedSplats& piece : pieces) {
      const Rect area = piece.area;
      shows = shows || !area.empty();
      waiting += piece.splats.size();
      stage.target->paint(area, [brush, piece = std::move(piece), rows = deferred->band_rows()](
                                    Raster& raster, const Rect& part) {
        paint_splats(brush, piece.of_band(part.y / rows), raster, part);
      });
    }
    if (waiting > kMostWaiting) {
      stage.target->settle();
      waiting = 0;
    }
  }
  return shows;
}

}  // namespace pfx
