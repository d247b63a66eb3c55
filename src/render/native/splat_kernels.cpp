#include "render/native/splats.hpp"

#include <array>
#include <cstring>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/splat_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

using namespace lanes;

/// Textured pixels go through each step this many at a time. Texels are fetched by plain copies,
/// which beat the processor's gathers, and which must have landed before a vector reads them.
constexpr int kRun = 128;

struct Shade {
  Triple color;
  Floats alpha;
};

HWY_INLINE Shade mix(const Shade& a, const Shade& b, Floats share) {
  return {{lanes::mix(a.color.x, b.color.x, share), lanes::mix(a.color.y, b.color.y, share),
           lanes::mix(a.color.z, b.color.z, share)},
          lanes::mix(a.alpha, b.alpha, share)};
}

using Words = hn::Vec<decltype(kWords)>;

HWY_INLINE Floats low_level(Words word) {
  return ConvertTo(kFloats, BitCast(kInts, And(word, Set(kWords, 0xFFFF))));
}

HWY_INLINE Floats high_level(Words word) {
  return ConvertTo(kFloats, BitCast(kInts, hn::ShiftRight<16>(word)));
}

/// Between the two colour texels that each pixel has fetched.
HWY_INLINE Shade between_texels(const uint32_t* fetched, Floats share) {
  Words rg0, ba0, rg1, ba1;
  LoadInterleaved4(kWords, fetched, rg0, ba0, rg1, ba1);
  return mix({{low_level(rg0), high_level(rg0), low_level(ba0)}, high_level(ba0)},
             {{low_level(rg1), high_level(rg1), low_level(ba1)}, high_level(ba1)}, share);
}

/// Between the four grey texels that each pixel has fetched.
HWY_INLINE Shade between_greys(const uint32_t* fetched, Floats right, Floats down) {
  Words a, b, c, d;
  LoadInterleaved4(kWords, fetched, a, b, c, d);
  const Floats grey = lanes::mix(lanes::mix(low_level(a), low_level(b), right),
                                 lanes::mix(low_level(c), low_level(d), right), down);
  return {{grey, grey, grey},
          lanes::mix(lanes::mix(high_level(a), high_level(b), right),
                     lanes::mix(high_level(c), high_level(d), right), down)};
}

/// Draws one splat's vectors of pixels.
class SplatPainter {
 public:
  SplatPainter(const Brush& brush, Raster& raster) : brush_(brush), raster_(raster) {}

  HWY_INLINE void paint(const Splat& splat, const Rect& part) {
    if (brush_.atlas == nullptr) {
      for_each_vector(splat, part, [&](int x, int y, Floats s, Floats t) HWY_ATTR {
        const glm::vec4& c = brush_.profile;
        const Floats q = Max(all(1) - s * s - t * t, all(0));
        const Floats alpha =
            clamped(q * (all(c.x) + q * (all(c.y) + q * (all(c.z) + q * all(c.w)))), 0, 1);
        blend(splat, x, y, {{alpha, alpha, alpha}, alpha}, all(1));
      });
      return;
    }
    for_each_vector(splat, part, [&](int x, int y, Floats s, Floats t) HWY_ATTR {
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
      if (width > 2 * Raster::kLanes) {
        const float aside = step.x * middle.y - step.y * middle.x;
        const float half =
            std::sqrt(std::max(splat.rim * splat.rim * length - aside * aside, 0.0F)) / length;
        const float nearest = splat.center.x - (step.x * middle.x + step.y * middle.y) / length;
        from = first_center(nearest - half, left, width);
        to = first_center(nearest + half, left, width);
      }
      for (int x = from; x < to; x += kWidth) {
        // A place far outside the box keeps the lanes past the end from showing.
        const Floats center = centers(x);
        const Floats offset = center - all(splat.center.x);
        visit(x, y,
              IfThenElse(center < all(static_cast<float>(to)), offset * all(step.x) + all(middle.x),
                         all(2)),
              offset * all(step.y) + all(middle.y));
      }
    }
  }

  HWY_INLINE void locate(const Splat& splat, int x, int y, Floats s, Floats t) {
    const Floats u = all(splat.region.x) + all(splat.region.z) * clamped(s, -1, 1);
    const Floats v = all(splat.region.y) + all(splat.region.w) * clamped(t, -1, 1);
    const auto column = ConvertTo(kInts, u);
    const auto row = ConvertTo(kInts, v);
    StoreU(row * Set(kInts, brush_.atlas->size().x) + column, kInts, &texel_[count_]);
    store(u - ConvertTo(kFloats, column), &right_[count_]);
    store(v - ConvertTo(kFloats, row), &down_[count_]);
    store(IfThenElseZero(Max(Abs(s), Abs(t)) < all(1), all(1.0F / 0xFFFF)), &weight_[count_]);
    places_[count_ / kWidth] = {x, y};
    count_ += kWidth;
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
      for (size_t i = 0; i < count; i += kWidth) {
        use(i, between_greys(&fetched_[0][4 * i], load(&right_[i]), load(&down_[i])));
      }
      return;
    }
    for (size_t i = 0; i < count; ++i) {
      const ptrdiff_t at = ptrdiff_t{texel_[i]} * 4;
      std::memcpy(&fetched_[0][4 * i], upper + at, 16);
      std::memcpy(&fetched_[1][4 * i], lower + at, 16);
    }
    for (size_t i = 0; i < count; i += kWidth) {
      use(i, mix(between_texels(&fetched_[0][4 * i], load(&right_[i])),
                 between_texels(&fetched_[1][4 * i], load(&right_[i])), load(&down_[i])));
    }
  }

  /// Each pixel's luminance picks its colour, which its alpha then multiplies.
  HWY_INLINE void map_gradient() {
    const float last = static_cast<float>(brush_.gradient->size().x - 1);
    const size_t count = count_;
    for (size_t i = 0; i < count; i += kWidth) {
      const Floats luma = luminance(shades_[i / kWidth].color);
      const Floats at = clamped(luma * all(last / 0xFFFF), 0, last);
      const auto entry = ConvertTo(kInts, at);
      StoreU(entry, kInts, &texel_[i]);
      store(at - ConvertTo(kFloats, entry), &right_[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(&fetched_[0][4 * i], brush_.gradient->levels() + ptrdiff_t{texel_[i]} * 4, 16);
    }
    for (size_t i = 0; i < count; i += kWidth) {
      const Floats alpha = shades_[i / kWidth].alpha * all(1.0F / 0xFFFF);
      const Shade mapped = between_texels(&fetched_[0][4 * i], load(&right_[i]));
      shades_[i / kWidth] = {mapped.color * alpha, mapped.alpha * alpha};
    }
  }

  HWY_NOINLINE void paint_run(const Splat& splat) {
    sample(0, [&](size_t i, const Shade& shade) HWY_ATTR { shades_[i / kWidth] = shade; });
    if (brush_.crossfades) {
      sample(splat.next_cell, [&](size_t i, const Shade& next) HWY_ATTR {
        shades_[i / kWidth] = mix(shades_[i / kWidth], next, all(splat.next_share));
      });
    }
    if (brush_.gradient != nullptr) {
      map_gradient();
    }
    for (size_t i = 0; i < count_ / kWidth; ++i) {
      blend(splat, places_[i].x, places_[i].y, shades_[i], load(&weight_[i * kWidth]));
    }
    count_ = 0;
  }

  HWY_INLINE void blend(const Splat& splat, int x, int y, const Shade& texel, Floats weight) {
    if (brush_.distances != nullptr) {
      const Floats gap = load(brush_.distances->row(y) + x) - all(splat.distance);
      weight = weight * clamped(Min(gap, all(1e12F)) * all(brush_.hardness), 0, 1);
    }
    const ptrdiff_t stride = raster_.stride();
    float* at = raster_.row(y) + x;
    const Triple light = texel.color * weight * all(glm::vec3(splat.color));
    const Floats alpha = texel.alpha * weight * all(splat.color.a);
    const Floats left = all(1) - alpha;
    if (brush_.covers) {
      store(light + load(at, stride) * left, at, stride);
      store(alpha + load(at + 3 * stride) * left, at + 3 * stride);
    } else {
      store(light + load(at, stride), at, stride);
    }
    if (raster_.channels() > 4) {
      store(alpha + load(at + 4 * stride) * left, at + 4 * stride);
      store(alpha * all(splat.distance) + load(at + 5 * stride) * left, at + 5 * stride);
    }
  }

  const Brush brush_;
  Raster& raster_;
  size_t count_ = 0;
  std::array<glm::ivec2, kRun / kWidth> places_;
  std::array<Shade, kRun / kWidth> shades_;
  std::array<int32_t, kRun> texel_;
  std::array<float, kRun> right_;
  std::array<float, kRun> down_;
  std::array<float, kRun> weight_;
  std::array<std::array<uint32_t, size_t{4} * kRun>, 2> fetched_;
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
