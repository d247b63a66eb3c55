// What splats and facets share: reading a brush's texels, and blending into a raster.
#if defined(PFX_NATIVE_TEXEL_RUN) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_NATIVE_TEXEL_RUN
#undef PFX_NATIVE_TEXEL_RUN
#else
#define PFX_NATIVE_TEXEL_RUN
#endif

#include "render/native/bilinear.hpp"
#include "render/native/splats.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

/// Textured pixels go through each step this many vectors at a time. One vector's steps wait for
/// each other for longer than the processor can look ahead.
constexpr size_t kRun = 32;

constexpr float kPerLevel = 1.0F / 0xFFFF;

HWY_INLINE Float4 color_levels(const Int& red_green, const Int& blue_alpha) {
  return {{to_float(red_green & 0xFFFF), to_float(upper_half(red_green)),
           to_float(blue_alpha & 0xFFFF)},
          to_float(upper_half(blue_alpha))};
}

/// For each lane, the pairs of channels from its place on. A grey texel is one pair.
HWY_INLINE std::array<Int, 4> pairs_from(const uint16_t* levels, const LanePlaces& firsts) {
  const Float4 pairs = four_from(reinterpret_cast<const float*>(levels), firsts);
  return {bits_of(pairs.x), bits_of(pairs.y), bits_of(pairs.z), bits_of(pairs.w)};
}

/// Between each lane's colour texel and the next.
HWY_INLINE Float4 between_texels(const uint16_t* levels, const LanePlaces& firsts,
                                 const Float& share) {
  const std::array pairs = pairs_from(levels, firsts);
  return mix(color_levels(pairs[0], pairs[1]), color_levels(pairs[2], pairs[3]), share);
}

class TexelRun {
 public:
  explicit TexelRun(const Brush& brush) : brush_(brush) {}

  /// Places are in texels from the first one's centre. Lanes that do not show come out clear.
  HWY_INLINE void set(size_t vector, const Float& u, const Float& v, const Bool& shows) {
    samples_[vector].u = u;
    samples_[vector].v = v;
    samples_[vector].weight = only(shows, kPerLevel);
  }

  /// The texels of the first so many vectors. fade_of(vector) gives its CrossFade.
  template <class FadeOf>
  HWY_INLINE const std::array<Float4, kRun>& read(size_t count, FadeOf fade_of) {
    fetch(count, texels_);
    if (brush_.crossfades) {
      for (size_t i = 0; i < count; ++i) {
        samples_[i].u = samples_[i].u + fade_of(i).next_cell.x;
        samples_[i].v = samples_[i].v + fade_of(i).next_cell.y;
      }
      std::array<Float4, kRun> next;
      fetch(count, next);
      for (size_t i = 0; i < count; ++i) {
        texels_[i] = mix(texels_[i], next[i], fade_of(i).share);
      }
    }
    if (brush_.gradient != nullptr) {
      map_gradient(count);
    }
    return texels_;
  }

 private:
  struct Sample {
    Float u;
    Float v;
    Float weight;
    LanePlaces firsts;  ///< of the top left texels, in pairs
    Float right;        ///< the share of the texels there
    Float down;
  };

  HWY_NOINLINE void fetch(size_t count, std::array<Float4, kRun>& texels) {
    const PackedTexels& atlas = *brush_.atlas;
    const int pairs = atlas.channels() / 2;
    const int row_pairs = atlas.size().x * pairs;
    const glm::vec2 last(atlas.size() - 1);
    for (Sample& sample : std::span(samples_).first(count)) {
      const Float u = clamp(sample.u, 0, last.x);
      const Float v = clamp(sample.v, 0, last.y);
      const Int column = whole_part(u);
      store(whole_part(v) * row_pairs + (pairs == 1 ? column : column + column),
            sample.firsts.data());
      sample.right = u - to_float(column);
      sample.down = v - to_float(whole_part(v));
    }
    const uint16_t* upper = atlas.levels();
    const uint16_t* lower = upper + ptrdiff_t{2} * row_pairs;
    for (size_t i = 0; i < count && pairs == 1; ++i) {
      const auto& [u, v, weight, firsts, right, down] = samples_[i];
      const std::array above = pairs_from(upper, firsts);
      const std::array below = pairs_from(lower, firsts);
      const Float4 rows =
          mix(color_levels(above[0], below[0]), color_levels(above[1], below[1]), right);
      texels[i] = {mix(rows.x, rows.z, down) * weight, mix(rows.y, rows.w, down) * weight};
    }
    for (size_t i = 0; i < count && pairs == 2; ++i) {
      const auto& [u, v, weight, firsts, right, down] = samples_[i];
      texels[i] =
          mix(between_texels(upper, firsts, right), between_texels(lower, firsts, right), down) *
          weight;
    }
  }

  HWY_NOINLINE void map_gradient(size_t count) {
    const PackedTexels& gradient = *brush_.gradient;
    for (size_t i = 0; i < count; ++i) {
      const Float place = gradient_place(texels_[i], static_cast<float>(gradient.size().x));
      store(shifted_left<1>(whole_part(place)), samples_[i].firsts.data());
      samples_[i].right = place - to_float(whole_part(place));
    }
    for (size_t i = 0; i < count; ++i) {
      const Float4 entry = between_texels(gradient.levels(), samples_[i].firsts, samples_[i].right);
      texels_[i] = gradient_mapped(texels_[i], entry * Float(kPerLevel));
    }
  }

  const Brush& brush_;
  std::array<Sample, kRun> samples_;
  std::array<Float4, kRun> texels_;
};

/// Where a brush paints. It holds what it needs, so that this stays in registers.
class Pen {
 public:
  Pen(const Brush& brush, Raster& raster)
      : pixels_(raster.row(0)),
        stride_(raster.stride()),
        row_(raster.stride() * raster.channels()),
        has_strength_(raster.channels() > 4),
        covers_(brush.covers),
        distances_(brush.distances),
        hardness_(brush.hardness) {}

  /// What objects leave of a particle's colour.
  [[nodiscard]] HWY_INLINE Float4 unhidden(int x, int y, const Float4& color,
                                           const Float& distance) const {
    return distances_ == nullptr
               ? color
               : color * unhidden_share(load(distances_->row(y) + x), distance, hardness_);
  }

  HWY_INLINE void blend(int x, int y, const Float4& color, const Float& distance) const {
    float* at = pixels_ + y * row_ + x;
    if (covers_) {
      store4(over(color, load4(at, stride_)), at, stride_);
    } else {
      store3(Float3(color) + load3(at, stride_), at, stride_);
    }
    if (has_strength_) {
      const Float left = 1 - color.w;
      store(color.w + load(at + 4 * stride_) * left, at + 4 * stride_);
      store(color.w * distance + load(at + 5 * stride_) * left, at + 5 * stride_);
    }
  }

  HWY_INLINE void paint(int x, int y, const Float4& color, const Float& distance) const {
    blend(x, y, unhidden(x, y, color, distance), distance);
  }

 private:
  float* pixels_;
  ptrdiff_t stride_;
  ptrdiff_t row_;
  bool has_strength_;
  bool covers_;
  const Raster* distances_;
  float hardness_;
};

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
