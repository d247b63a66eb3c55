#include "render/native/filters.hpp"

#include <array>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/filter_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

using namespace lanes;

/// The columns that a filter may read beyond a raster's sides, where it finds zeros.
constexpr int kMargin = 4 * Raster::kLanes;

/// A row of one channel, with margins.
class Line {
 public:
  explicit Line(int width) : width_(width), values_(width + 2 * kMargin) {}

  float* at(int x) { return values_.data() + kMargin + x; }

  /// A weighted sum of rows, from `top` on, within some columns. Rows outside count as zeros.
  void sum_rows(const Raster& from, int channel, int top, std::span<const float> weights, int left,
                int right) {
    left = std::max(left, 0);
    right = std::max(std::min(right, width_), left);
    std::fill(at(left), at(right), 0.0F);
    for (int y = std::max(top, 0);
         y < std::min(top + static_cast<int>(weights.size()), from.size().y); ++y) {
      const float* row = from.row(y, channel);
      const float weight = weights[y - top];
      for (int x = left; x < right; ++x) {
        *at(x) += row[x] * weight;
      }
    }
  }

 private:
  int width_;
  std::vector<float> values_;
};

void average_part(const Raster& from, Raster& to, const Rect& part, float share) {
  const int factor = from.size().x / to.size().x;
  const float weight = share / static_cast<float>(factor * factor);
  const int end = std::min(part.x + part.width, to.size().x);
  const std::vector<float> ones(factor, 1);
  Line line(from.size().x);
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int channel = 0; channel < 4; ++channel) {
      line.sum_rows(from, channel, y * factor, ones, part.x * factor, end * factor);
      const float* sums = line.at(0);
      float* out = to.row(y, channel);
      if (factor == 2) {  // the usual one, which the compiler can make vectors of
        for (ptrdiff_t x = part.x; x < end; ++x) {
          out[x] = out[x] * (1 - share) + (sums[2 * x] + sums[2 * x + 1]) * weight;
        }
        continue;
      }
      for (ptrdiff_t x = part.x; x < end; ++x) {
        const float* first = sums + x * factor;
        out[x] = out[x] * (1 - share) + std::accumulate(first, first + factor, 0.0F) * weight;
      }
    }
  }
}

void bright_part(const Raster& picture, const Toning& toning, float threshold, Raster& bright,
                 const Rect& part) {
  const Size size = picture.size();
  const int left = 2 * part.x;
  const int right = std::min(2 * (part.x + part.width), size.x);
  // No channel under this passes the threshold.
  const float dim = 0.999F * threshold / std::max(toning.exposure, 1e-12F);
  const Floats too_dim = toning.space == ColorSpace::linear ? all(dim) : encoded(all(dim));
  Raster sums({size.x + kMargin, 1}, 3);
  for (int y = part.y; y < part.y + part.height; ++y) {
    sums.fill({left, 0, 2 * part.width, 1}, glm::vec4(0));
    for (int row = 2 * y; row < std::min(2 * y + 2, size.y); ++row) {
      for (int x = left; x < right; x += kWidth) {
        const Triple color = load(picture.row(row) + x, picture.stride());
        if (AllTrue(kFloats, Max(Max(color.x, color.y), color.z) <= too_dim)) {
          continue;
        }
        const Triple light = finite(to_linear(color, toning.space) * all(toning.exposure));
        const Floats peak = Max(Max(light.x, light.y), light.z);
        const auto passes = And(peak > all(threshold), centers(x) < all(static_cast<float>(right)));
        float* sum = sums.row(0) + x;
        store(load(sum, sums.stride()) +
                  light * IfThenElseZero(passes, all(1) - all(threshold) / peak),
              sum, sums.stride());
      }
    }
    for (int channel = 0; channel < 3; ++channel) {
      const float* sum = sums.row(0, channel);
      float* out = bright.row(y, channel);
      for (ptrdiff_t x = part.x; x < part.x + part.width; ++x) {
        out[x] = (sum[2 * x] + sum[2 * x + 1]) / 4;
      }
    }
  }
}

/// Doubles a level's size, with the weights that an even pixel gives to three texels.
void enlarge_row(const Raster& from, int channel, int y, const std::array<float, 3>& weights,
                 const Rect& part, Line& line, float* out) {
  const auto [before, own, after] = weights;
  const std::array mirrored{after, own, before};
  const int left = part.x / 2;
  const int right = left + part.width / 2;
  line.sum_rows(from, channel, y / 2 - 1, y % 2 == 0 ? weights : mirrored, left - 1, right + 1);
  const float* in = line.at(0);
  for (ptrdiff_t x = left; x < right; ++x) {
    out[2 * x] = in[x - 1] * before + in[x] * own + in[x + 1] * after;
    out[2 * x + 1] = in[x - 1] * after + in[x] * own + in[x + 1] * before;
  }
}

void blur_part(const Raster& from, float scale, float weight, float kept, Raster& to,
               const Rect& part) {
  const int end = part.x + part.width;
  Line line(from.size().x);
  std::vector<float> blurred(end);
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int channel = 0; channel < 3; ++channel) {
      const float* in = line.at(0);
      if (scale < 1) {
        enlarge_row(from, channel, y, {0.375F, 0.5F, 0.125F}, part, line, blurred.data());
      } else if (scale > 1) {
        line.sum_rows(from, channel, 2 * y - 1, std::array{0.125F, 0.375F, 0.375F, 0.125F},
                      2 * part.x - 1, 2 * end + 1);
        for (ptrdiff_t x = part.x; x < end; ++x) {
          blurred[x] =
              (in[2 * x - 1] + in[2 * x + 2]) * 0.125F + (in[2 * x] + in[2 * x + 1]) * 0.375F;
        }
      } else {
        line.sum_rows(from, channel, y - 1, std::array{0.25F, 0.5F, 0.25F}, part.x - 1, end + 1);
        for (ptrdiff_t x = part.x; x < end; ++x) {
          blurred[x] = (in[x - 1] + in[x + 1]) * 0.25F + in[x] * 0.5F;
        }
      }
      float* out = to.row(y, channel);
      for (int x = part.x; x < end; ++x) {
        out[x] = out[x] * kept + blurred[x] * weight;
      }
    }
  }
}

HWY_INLINE Floats tonemapped(Floats x, Tonemap tonemap) {
  if (tonemap == Tonemap::aces) {
    return Min(x * (x * all(2.51F) + all(0.03F)) / (x * (x * all(2.43F) + all(0.59F)) + all(0.14F)),
               all(1));
  }
  return tonemap == Tonemap::reinhard ? x / (all(1) + x) : x;
}

void tone_part(const Raster& picture, const Toning& toning, Raster& result, const Rect& part) {
  Raster glow({picture.size().x, 1}, 3);
  Line line((picture.size().x + 1) / 2);
  const ptrdiff_t stride = picture.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int channel = 0; channel < 3 && toning.glow != nullptr; ++channel) {
      enlarge_row(*toning.glow, channel, y, {0.25F, 0.75F, 0}, part, line, glow.row(0, channel));
    }
    for (int x = part.x; x < part.x + part.width; x += kWidth) {
      const float* in = picture.row(y) + x;
      const Triple light = finite(to_linear(load(in, stride), toning.space) * all(toning.exposure) +
                                  load(glow.row(0) + x, stride) * all(toning.glow_intensity));
      const Triple toned{tonemapped(light.x, toning.tonemap), tonemapped(light.y, toning.tonemap),
                         tonemapped(light.z, toning.tonemap)};
      const Floats alpha = load(in + 3 * stride);
      const Floats left = all(1) - alpha;
      float* out = result.row(y) + x;
      store(from_linear(toned, toning.space) + all(glm::vec3(toning.background)) * left, out,
            stride);
      store(alpha + all(toning.background.a) * left, out + 3 * stride);
    }
  }
}

/// Hands over each vector of the trail after the step, as its six channels.
template <bool kIsStored, class Use>
HWY_INLINE void step_trail(const TrailStep& step, const Raster& trail, const Rect& part, Use use) {
  const ptrdiff_t stride = trail.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; x += kWidth) {
      const auto layer = [&](int channel) HWY_ATTR {
        return step.layer != nullptr ? load(step.layer->row(y, channel) + x) : all(0);
      };
      const float* old = trail.row(y) + x;
      const Floats before = load(old + 4 * stride);
      const Floats mark = layer(4);
      if (AllTrue(kFloats, Max(before, mark) == all(0))) {
        continue;
      }
      Floats faded = Max(before - all(step.fade), all(0));
      if (step.distances != nullptr) {
        const Floats solid = load(step.distances->row(y) + x);
        const auto is_hidden = load(old + 5 * stride) / Max(before, all(1e-30F)) >
                               solid + Abs(solid) * all(1e-4F) + all(1e-6F);
        faded = IfThenZeroElse(kIsStored ? And(is_hidden, mark > all(0)) : is_hidden, faded);
      }
      const Floats kept = IfThenElseZero(faded > mark, (faded - mark) / before);
      std::array<Floats, 6> after;
      for (int channel = 0; channel < 6; ++channel) {
        after[channel] = layer(channel) + load(old + channel * stride) * kept;
      }
      after[4] = Min(Max(faded, mark), all(1));
      use(x, y, after);
    }
  }
}

void store_part(const TrailStep& step, Raster& trail, const Rect& part) {
  step_trail<true>(step, trail, part, [&](int x, int y, const auto& after) HWY_ATTR {
    for (int channel = 0; channel < 6; ++channel) {
      store(after[channel], trail.row(y, channel) + x);
    }
  });
}

void show_part(const TrailStep& step, const Raster& trail, Raster& picture, const Rect& part) {
  step_trail<false>(step, trail, part, [&](int x, int y, const auto& after) HWY_ATTR {
    for (int channel = 0; channel < 4; ++channel) {
      float* at = picture.row(y, channel) + x;
      store(after[channel] + load(at) * (all(1) - after[3]), at);
    }
  });
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

void average(const Raster& from, Raster& to, const Rect& part, float share) {
  PFX_DISPATCH(average_part)(from, to, part, share);
}

void keep_bright(const Raster& picture, const Toning& toning, float threshold, Raster& bright,
                 const Rect& part) {
  PFX_DISPATCH(bright_part)(picture, toning, threshold, bright, part);
}

void tone(const Raster& picture, const Toning& toning, Raster& result, const Rect& part) {
  PFX_DISPATCH(tone_part)(picture, toning, result, part);
}

void blur_level(const Raster& from, float scale, float weight, float kept, Raster& to,
                const Rect& part) {
  PFX_DISPATCH(blur_part)(from, scale, weight, kept, to, part);
}

void store_trail(const TrailStep& step, Raster& trail, const Rect& part) {
  PFX_DISPATCH(store_part)(step, trail, part);
}

void show_trail(const TrailStep& step, const Raster& trail, Raster& picture, const Rect& part) {
  PFX_DISPATCH(show_part)(step, trail, picture, part);
}

}  // namespace pfx
#endif
