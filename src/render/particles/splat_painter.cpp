#include "render/particles/splat_painter.hpp"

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

BandedSplats band_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush) {
  auto& splats = os::per_thread<std::vector<Splat>>();
  const Size size = stage.view->size;
  const int rows = stage.target->deferred()->band_rows();
  BandedSplats banded{{},
                      std::vector<uint32_t>((size.y + rows - 1) / rows),
                      covered_area(build_splats(batch, stage, brush, splats), size)};
  const auto for_bands = [&](const Splat& splat, const auto& visit) {
    for (int band = splat.first.y / rows; band * rows < splat.end.y; ++band) {
      visit(band);
    }
  };
  for (const Splat& splat : splats) {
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
