#include "render/native/filters.hpp"

#include <array>

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "render/native/filter_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

/// The columns that a filter may read beyond a raster's sides, where it finds zeros.
constexpr int kMargin = 4 * kLanes;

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
  const Float too_dim = from_linear(Float3(dim), toning.is_linear).x;
  Raster sums({size.x + kMargin, 1}, 3);
  for (int y = part.y; y < part.y + part.height; ++y) {
    sums.fill({left, 0, 2 * part.width, 1}, glm::vec4(0));
    for (int row = 2 * y; row < std::min(2 * y + 2, size.y); ++row) {
      for (int x = left; x < right; x += kLanes) {
        const Float3 color = load3(picture.row(row) + x, picture.stride());
        if (!everywhere(brightest(color) <= too_dim)) {
          const Float3 light = light_above(color, toning.exposure, threshold, toning.is_linear);
          float* sum = sums.row(0) + x;
          store3(load3(sum, sums.stride()) + light * only(centers(x) < right, 1), sum,
                 sums.stride());
        }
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

/// The texels and weights of two linear samples, on either side of a pixel's centre.
using Taps = std::array<std::pair<int, float>, 4>;

/// Levels that wrap round must lie on each other exactly, though halving rounds their sizes up.
Taps taps_of(int pixel, int pixels, int texels, float scale, bool wraps) {
  const float step = wraps ? static_cast<float>(texels) / static_cast<float>(pixels) : scale;
  const float aside = scale > 1 ? 0.75F : 0.5F;
  Taps taps;
  for (int i = 0; i < 4; ++i) {
    const float place = (static_cast<float>(pixel) + 0.5F) * step - 0.5F + (i < 2 ? -aside : aside);
    const int texel = static_cast<int>(std::floor(place)) + i % 2;
    const bool counts = wraps || (texel >= 0 && texel < texels);
    taps[i] = {(texel + 2 * texels) % texels,
               counts ? (1 - std::abs(place - static_cast<float>(texel))) / 2 : 0};
  }
  return taps;
}

/// As blur_part, whose weights are these where the sizes halve exactly.
void blur_tile_part(const Raster& from, float scale, const glm::bvec2& wraps, float weight,
                    float kept, Raster& to, const Rect& part) {
  std::vector<Taps> columns(to.size().x);
  for (int x = 0; x < to.size().x; ++x) {
    columns[x] = taps_of(x, to.size().x, from.size().x, scale, wraps.x);
  }
  std::vector<float> line(from.size().x);
  const auto sum = [](const Taps& taps, const auto& value) HWY_ATTR {
    return (value(taps[0].first) * taps[0].second + value(taps[1].first) * taps[1].second) +
           (value(taps[2].first) * taps[2].second + value(taps[3].first) * taps[3].second);
  };
  for (int y = part.y; y < part.y + part.height; ++y) {
    const Taps rows = taps_of(y, to.size().y, from.size().y, scale, wraps.y);
    for (int channel = 0; channel < 3; ++channel) {
      for (int x = 0; x < from.size().x; ++x) {
        line[x] = sum(rows, [&](int row) HWY_ATTR { return from.row(row, channel)[x]; });
      }
      float* out = to.row(y, channel);
      for (int x = part.x; x < std::min(part.x + part.width, to.size().x); ++x) {
        out[x] = out[x] * kept + sum(columns[x], [&](int i) HWY_ATTR { return line[i]; }) * weight;
      }
    }
  }
}

void tone_part(const Raster& picture, const Toning& toning, Raster& result, const Rect& part) {
  Raster glow({picture.size().x, 1}, 3);
  Line line((picture.size().x + 1) / 2);
  const ptrdiff_t stride = picture.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int channel = 0; channel < 3 && toning.glow != nullptr; ++channel) {
      enlarge_row(*toning.glow, channel, y, {0.25F, 0.75F, 0}, part, line, glow.row(0, channel));
    }
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      const Float4 color = toned(
          load4(picture.row(y) + x, stride), load3(glow.row(0) + x, stride) * toning.glow_intensity,
          toning.exposure, static_cast<int>(toning.tonemap), toning.is_linear);
      store4(over(color, toning.background), result.row(y) + x, stride);
    }
  }
}

HWY_INLINE Mark load_mark(const float* from, ptrdiff_t stride) {
  return {load4(from, stride), load(from + 4 * stride), load(from + 5 * stride)};
}

/// Stores the trail after the step in `out`, which is then the trail itself, or draws it there.
template <bool kIsStored>
void step_trail(const TrailStep& step, const Raster& trail, Raster& out, const Rect& part) {
  const ptrdiff_t stride = trail.stride();
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; x += kLanes) {
      const float* old = trail.row(y) + x;
      const float* fresh = step.layer != nullptr ? step.layer->row(y) + x : nullptr;
      if (everywhere(max(load(old + 4 * stride), fresh != nullptr ? load(fresh + 4 * stride) : 0) <=
                     0)) {
        continue;
      }
      const bool has_solids = step.distances != nullptr;
      const Mark after =
          blur_step(load_mark(old, stride),
                    fresh != nullptr ? load_mark(fresh, stride) : Mark{Float(0), 0, 0}, step.fade,
                    has_solids, has_solids ? load(step.distances->row(y) + x) : 0, kIsStored);
      float* at = out.row(y) + x;
      store4(kIsStored ? after.color : over(after.color, load4(at, stride)), at, stride);
      if (kIsStored) {
        store(after.strength, at + 4 * stride);
        store(after.depth, at + 5 * stride);
      }
    }
  }
}

void store_part(const TrailStep& step, Raster& trail, const Rect& part) {
  step_trail<true>(step, trail, trail, part);
}

void show_part(const TrailStep& step, const Raster& trail, Raster& picture, const Rect& part) {
  step_trail<false>(step, trail, picture, part);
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

void blur_level(const Raster& from, float scale, const glm::bvec2& wraps, float weight, float kept,
                Raster& to, const Rect& part) {
  if (wraps.x || wraps.y) {
    PFX_DISPATCH(blur_tile_part)(from, scale, wraps, weight, kept, to, part);
  } else {
    PFX_DISPATCH(blur_part)(from, scale, weight, kept, to, part);
  }
}

void store_trail(const TrailStep& step, Raster& trail, const Rect& part) {
  PFX_DISPATCH(store_part)(step, trail, part);
}

void show_trail(const TrailStep& step, const Raster& trail, Raster& picture, const Rect& part) {
  PFX_DISPATCH(show_part)(step, trail, picture, part);
}

}  // namespace pfx
#endif
