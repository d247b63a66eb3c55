#include "render/native/splats.hpp"

#include <array>
#include <cstring>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/splat_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// Textured pixels go through each step this many at a time. Texels are fetched by plain copies,
/// which beat the processor's gathers, and which must have landed before a vector reads them.
constexpr int kRun = 128;

constexpr float kPerLevel = 1.0F / 0xFFFF;

HWY_INLINE Float4 color_levels(const Int& red_green, const Int& blue_alpha) {
  return {{to_float(red_green & 0xFFFF), to_float(upper_half(red_green)),
           to_float(blue_alpha & 0xFFFF)},
          to_float(upper_half(blue_alpha))};
}

/// Between the two colour texels that each pixel has fetched.
HWY_INLINE Float4 between_texels(const int32_t* fetched, const Float& share) {
  const std::array words = load_interleaved(fetched);
  return mix(color_levels(words[0], words[1]), color_levels(words[2], words[3]), share);
}

/// Between the four grey texels that each pixel has fetched.
HWY_INLINE Float4 between_greys(const int32_t* fetched, const Float& right, const Float& down) {
  const std::array words = load_interleaved(fetched);
  const Float4 left = color_levels(words[0], words[2]);  // the upper and the lower one
  const Float4 rows = mix(left, color_levels(words[1], words[3]), right);
  return {mix(rows.x, rows.z, down), mix(rows.y, rows.w, down)};
}

/// Draws one splat's vectors of pixels.
class SplatPainter {
 public:
  SplatPainter(const Brush& brush, Raster& raster) : brush_(brush), raster_(raster) {}

  HWY_INLINE void paint(const Splat& splat, const Rect& part) {
    if (brush_.atlas == nullptr) {
      for_each_vector(splat, part, [&](int x, int y, const Float& s, const Float& t) HWY_ATTR {
        blend(splat, x, y, round_texel(s, t, brush_.profile));
      });
      return;
    }
    for_each_vector(splat, part, [&](int x, int y, const Float& s, const Float& t) HWY_ATTR {
      locate(splat, x, y, s, t);
      if (count_ == kRun) {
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

  HWY_INLINE void locate(const Splat& splat, int x, int y, const Float& s, const Float& t) {
    const Float u = splat.region.x + splat.region.z * clamp(s, -1, 1);
    const Float v = splat.region.y + splat.region.w * clamp(t, -1, 1);
    const Int column = truncated(u);
    const Int row = truncated(v);
    store(row * brush_.atlas->size().x + column, &texel_[count_]);
    store(u - to_float(column), &right_[count_]);
    store(v - to_float(row), &down_[count_]);
    store(only(max(abs(s), abs(t)) < 1, kPerLevel), &weight_[count_]);
    places_[count_ / kLanes] = {x, y};
    count_ += kLanes;
  }

  /// Hands over each vector's bilinear sample, from 0 to 65535.
  template <class Use>
  HWY_INLINE void sample(int32_t offset, Use use) {
    const PackedTexels& atlas = *brush_.atlas;
    const uint16_t* upper = atlas.levels() + ptrdiff_t{offset} * atlas.channels();
    const uint16_t* lower = upper + ptrdiff_t{atlas.size().x} * atlas.channels();
    const size_t count = count_;
    if (atlas.channels() == 2) {
      for (size_t i = 0; i < count; ++i) {
        const ptrdiff_t at = ptrdiff_t{texel_[i]} * 2;
        std::memcpy(&fetched_[0][4 * i], upper + at, 8);
        std::memcpy(&fetched_[0][4 * i + 2], lower + at, 8);
      }
      for (size_t i = 0; i < count; i += kLanes) {
        use(i, between_greys(&fetched_[0][4 * i], load(&right_[i]), load(&down_[i])));
      }
      return;
    }
    for (size_t i = 0; i < count; ++i) {
      const ptrdiff_t at = ptrdiff_t{texel_[i]} * 4;
      std::memcpy(&fetched_[0][4 * i], upper + at, 16);
      std::memcpy(&fetched_[1][4 * i], lower + at, 16);
    }
    for (size_t i = 0; i < count; i += kLanes) {
      use(i, mix(between_texels(&fetched_[0][4 * i], load(&right_[i])),
                 between_texels(&fetched_[1][4 * i], load(&right_[i])), load(&down_[i])));
    }
  }

  HWY_INLINE void map_gradient() {
    const auto entries = static_cast<float>(brush_.gradient->size().x);
    const size_t count = count_;
    for (size_t i = 0; i < count; i += kLanes) {
      const Float place = gradient_place(texels_[i / kLanes], entries);
      const Int entry = truncated(place);
      store(entry, &texel_[i]);
      store(place - to_float(entry), &right_[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(&fetched_[0][4 * i], brush_.gradient->levels() + ptrdiff_t{texel_[i]} * 4, 16);
    }
    for (size_t i = 0; i < count; i += kLanes) {
      const Float4 entry = between_texels(&fetched_[0][4 * i], load(&right_[i])) * Float(kPerLevel);
      texels_[i / kLanes] = gradient_mapped(texels_[i / kLanes], entry);
    }
  }

  HWY_NOINLINE void paint_run(const Splat& splat) {
    sample(0, [&](size_t i, const Float4& levels)
                  HWY_ATTR { texels_[i / kLanes] = levels * load(&weight_[i]); });
    if (brush_.crossfades) {
      sample(splat.next_cell, [&](size_t i, const Float4& next) HWY_ATTR {
        texels_[i / kLanes] = mix(texels_[i / kLanes], next * load(&weight_[i]), splat.next_share);
      });
    }
    if (brush_.gradient != nullptr) {
      map_gradient();
    }
    for (size_t i = 0; i < count_ / kLanes; ++i) {
      blend(splat, places_[i].x, places_[i].y, texels_[i]);
    }
    count_ = 0;
  }

  HWY_INLINE void blend(const Splat& splat, int x, int y, const Float4& texel) {
    Float4 color = shade_particle(texel, splat.color);
    if (brush_.distances != nullptr) {
      color = color *
              unhidden_share(load(brush_.distances->row(y) + x), splat.distance, brush_.hardness);
    }
    const ptrdiff_t stride = raster_.stride();
    float* at = raster_.row(y) + x;
    if (brush_.covers) {
      store4(over(color, load4(at, stride)), at, stride);
    } else {
      store3(Float3(color) + load3(at, stride), at, stride);
    }
    if (raster_.channels() > 4) {
      const Float left = 1 - color.w;
      store(color.w + load(at + 4 * stride) * left, at + 4 * stride);
      store(color.w * splat.distance + load(at + 5 * stride) * left, at + 5 * stride);
    }
  }

  const Brush brush_;
  Raster& raster_;
  size_t count_ = 0;
  std::array<glm::ivec2, kRun / kLanes> places_;
  std::array<Float4, kRun / kLanes> texels_;
  std::array<int32_t, kRun> texel_;
  std::array<float, kRun> right_;
  std::array<float, kRun> down_;
  std::array<float, kRun> weight_;
  std::array<std::array<int32_t, size_t{4} * kRun>, 2> fetched_;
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
