#include "render/native/deferred_raster.hpp"

#include "base/threads.hpp"

namespace pfx {
namespace {

/// A band of a thousand pixels a row then fits a core's own cache.
constexpr int kBandRows = 24;

/// Less work than this, in pixels, is done before another thread would have woken.
constexpr int64_t kWorthThreads = 40'000;

Rect in_whole_vectors(const Rect& area) {
  const Rect vectors = reduced({area.x, 0, area.width, 1}, kLanes);
  return {vectors.x * kLanes, area.y, vectors.width * kLanes, area.height};
}

}  // namespace

DeferredRaster::DeferredRaster(Size size, int channels, const BandSpec& spec)
    : raster_(size, channels),
      jobs_(spec.jobs),
      band_rows_(kBandRows / spec.rows_together * spec.rows_together) {}

void DeferredRaster::clear(const glm::vec4& color) {
  const Rect area = color == blank_ ? drawn_ : whole_area(raster_.size());
  add(area, [color](Raster& raster, const Rect& part) { raster.fill(part, color); });
  drawn_ = {};
  blank_ = color;
}

void DeferredRaster::add(const Rect& area, DrawCall call) {
  if (!area.empty()) {
    drawn_ = united(drawn_, waiting_.emplace_back(in_whole_vectors(area), std::move(call)).first);
  }
}

Raster& DeferredRaster::open(const Rect& area) {
  finish();
  drawn_ = united(drawn_, area);
  return raster_;
}

const Raster& DeferredRaster::finish() {
  const auto calls = std::exchange(waiting_, {});
  Rect all;
  int64_t pixels = 0;
  for (const auto& [area, call] : calls) {
    all = united(all, area);
    pixels += int64_t{area.width} * area.height;
  }
  const Rect bands = reduced(all, band_rows_);
  parallel_for(bands.height, pixels < kWorthThreads ? 1 : jobs_, [&](size_t index) {
    const Rect band{all.x, (bands.y + static_cast<int>(index)) * band_rows_, all.width, band_rows_};
    for (const auto& [area, call] : calls) {
      if (const Rect part = overlap(area, band); !part.empty()) {
        call(raster_, part);
      }
    }
  });
  return raster_;
}

}  // namespace pfx
