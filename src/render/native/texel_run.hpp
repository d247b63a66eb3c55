// What splats and facets share: reading a brush's texels, and blending into a raster.
#if defined(PFX_NATIVE_TEXEL_RUN) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_NATIVE_TEXEL_RUN
#undef PFX_NATIVE_TEXEL_RUN
#else
#define PFX_NATIVE_TEXEL_RUN
#endif

#include <cstring>

#include "render/native/splats.hpp"
#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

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

class TexelRun {
 public:
  explicit TexelRun(const Brush& brush) : brush_(brush) {}

  /// In vectors.
  [[nodiscard]] size_t size() const { return count_ / kLanes; }
  [[nodiscard]] bool is_full() const { return count_ == kRun; }

  /// Places are in texels from the first one's centre. Lanes that do not show come out clear.
  HWY_INLINE void add(const Float& u, const Float& v, const Bool& shows) {
    const Int column = truncated(u);
    const Int row = truncated(v);
    store(row * brush_.atlas->size().x + column, &texel_[count_]);
    store(u - to_float(column), &right_[count_]);
    store(v - to_float(row), &down_[count_]);
    store(only(shows, kPerLevel), &weight_[count_]);
    count_ += kLanes;
  }

  /// Empties the run, and gives the texel of each vector. fade_of(vector) has `next_cell` and
  /// `next_share`.
  template <class FadeOf>
  HWY_INLINE const Float4* read(FadeOf fade_of) {
    sample([&](size_t i, const Float4& levels)
               HWY_ATTR { texels_[i / kLanes] = levels * load(&weight_[i]); });
    if (brush_.crossfades) {
      for (size_t i = 0; i < count_; ++i) {
        texel_[i] += fade_of(i / kLanes).next_cell;
      }
      sample([&](size_t i, const Float4& next) HWY_ATTR {
        texels_[i / kLanes] =
            mix(texels_[i / kLanes], next * load(&weight_[i]), fade_of(i / kLanes).next_share);
      });
    }
    if (brush_.gradient != nullptr) {
      map_gradient();
    }
    count_ = 0;
    return texels_.data();
  }

 private:
  /// Hands over each vector's bilinear sample, from 0 to 65535.
  template <class Use>
  HWY_INLINE void sample(Use use) {
    const PackedTexels& atlas = *brush_.atlas;
    const uint16_t* upper = atlas.levels();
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

  const Brush& brush_;
  size_t count_ = 0;
  std::array<Float4, kRun / kLanes> texels_;
  std::array<int32_t, kRun> texel_;
  std::array<float, kRun> right_;
  std::array<float, kRun> down_;
  std::array<float, kRun> weight_;
  std::array<std::array<int32_t, size_t{4} * kRun>, 2> fetched_;
};

/// What objects leave of a particle's colour.
HWY_INLINE Float4 unhidden(const Brush& brush, int x, int y, const Float4& color,
                           const Float& distance) {
  return brush.distances == nullptr
             ? color
             : color * unhidden_share(load(brush.distances->row(y) + x), distance, brush.hardness);
}

HWY_INLINE void blend(const Brush& brush, Raster& raster, int x, int y, const Float4& color,
                      const Float& distance) {
  const ptrdiff_t stride = raster.stride();
  float* at = raster.row(y) + x;
  if (brush.covers) {
    store4(over(color, load4(at, stride)), at, stride);
  } else {
    store3(Float3(color) + load3(at, stride), at, stride);
  }
  if (raster.channels() > 4) {
    const Float left = 1 - color.w;
    store(color.w + load(at + 4 * stride) * left, at + 4 * stride);
    store(color.w * distance + load(at + 5 * stride) * left, at + 5 * stride);
  }
}

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
