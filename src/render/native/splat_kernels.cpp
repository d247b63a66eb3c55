#include "render/native/splats.hpp"

#include <array>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/splat_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/texel_run.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Draws one splat's vectors of pixels.
class SplatPainter {
 public:
  SplatPainter(const Brush& brush, Raster& raster) : brush_(brush), raster_(raster) {}

  HWY_INLINE void paint(const Splat& splat, const Rect& part) {
    if (brush_.atlas == nullptr) {
      for_each_vector(splat, part, [&](int x, int y, const Float& s, const Float& t) HWY_ATTR {
        paint_vector(splat, x, y, round_texel(s, t, brush_.profile));
      });
      return;
    }
    for_each_vector(splat, part, [&](int x, int y, const Float& s, const Float& t) HWY_ATTR {
      places_[run_.size()] = {x, y};
      run_.add(splat.region.x + splat.region.z * clamp(s, -1, 1),
               splat.region.y + splat.region.w * clamp(t, -1, 1), max(abs(s), abs(t)) < 1);
      if (run_.is_full()) {
        paint_run(splat);
      }
    });
    paint_run(splat);
  }

 private:
  /// Visits each row's chord of the ellipse in which something shows, with places in the box.
  template <class Visit>
  static HWY_INLINE void for_each_vector(const Splat& splat, const Rect& part, Visit visit) {
    const auto first_center = [](float edge, int low, int count) HWY_ATTR {
      return static_cast<int>(std::ceil(
          std::clamp(edge - 0.5F, static_cast<float>(low), static_cast<float>(low + count))));
    };
    const glm::vec2 low = splat.center - splat.reach;
    const glm::vec2 high = splat.center + splat.reach;
    const int left = first_center(low.x, part.x, part.width);
    const int width = first_center(high.x, part.x, part.width) - left;
    const int bottom = first_center(high.y, part.y, part.height);
    const glm::vec2 step(splat.across.x, splat.down.x);
    const float length = step.x * step.x + step.y * step.y;
    for (int y = first_center(low.y, part.y, part.height); y < bottom; ++y) {
      const glm::vec2 middle =
          glm::vec2(splat.across.y, splat.down.y) * (static_cast<float>(y) + 0.5F - splat.center.y);
      int from = left;
      int to = left + width;
      if (width > 2 * kLanes) {
        const float aside = step.x * middle.y - step.y * middle.x;
        const float half =
            std::sqrt(std::max(splat.rim * splat.rim * length - aside * aside, 0.0F)) / length;
        const float nearest = splat.center.x - (step.x * middle.x + step.y * middle.y) / length;
        from = first_center(nearest - half, left, width);
        to = first_center(nearest + half, left, width);
      }
      for (int x = from; x < to; x += kLanes) {
        // A place far outside the box keeps the lanes past the end from showing.
        const Float center = centers(x);
        const Float offset = center - splat.center.x;
        visit(x, y, select(center < to, offset * step.x + middle.x, 2), offset * step.y + middle.y);
      }
    }
  }

  HWY_NOINLINE void paint_run(const Splat& splat) {
    const size_t count = run_.size();
    const Float4* texels = run_.read([&](size_t /*vector*/) -> const Splat& { return splat; });
    for (size_t i = 0; i < count; ++i) {
      paint_vector(splat, places_[i].x, places_[i].y, texels[i]);
    }
  }

  HWY_INLINE void paint_vector(const Splat& splat, int x, int y, const Float4& texel) {
    const Float4 color = unhidden(brush_, x, y, shade_particle(texel, splat.color), splat.distance);
    blend(brush_, raster_, x, y, color, splat.distance);
  }

  const Brush brush_;
  Raster& raster_;
  TexelRun run_{brush_};
  std::array<glm::ivec2, kRun / kLanes> places_;
};

void paint_all(const Brush& brush, std::span<const Splat> splats, Raster& raster,
               const Rect& part) {
  SplatPainter painter(brush, raster);
  const Rect inside = overlap(part, whole_area(raster.size()));
  for (const Splat& splat : splats) {
    painter.paint(splat, inside);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void paint_splats(const Brush& brush, std::span<const Splat> splats, Raster& raster,
                  const Rect& part) {
  PFX_DISPATCH(paint_all)(brush, splats, raster, part);
}

}  // namespace pfx
#endif
