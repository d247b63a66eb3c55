#include "image/alpha.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/simd.hpp"

namespace pfx {
namespace {

constexpr int kBlockSize = 128;

/// Alpha is rounded up, but not for so small a share of a level: that is noise from float sums.
constexpr float kLevelNoise = 1.0F / 32;

constexpr float kLargestHalf = 65504;

/// A short run of pixels with one array a channel. Each step below is one vectorised loop over it.
struct alignas(32) Block {
  int size = 0;
  std::array<std::array<float, kBlockSize>, 3> color;
  std::array<float, kBlockSize> alpha;
};

/// Into 0..high; NaN becomes 0.
inline float limited(float value, float high = 1) {
  const float positive = value > 0 ? value : 0;
  return positive < high ? positive : high;
}

inline float larger(float a, float b) {
  return a > b ? a : b;
}

/// The whole number at or below a value that is not negative.
inline float whole_part(float value) {
  return static_cast<float>(static_cast<int32_t>(value));
}

// The transfer functions on 0..1, within 1e-6, in a form that vectorises where a table would
// need gathers. Square roots leave a gentle power, which a Chebyshev fit around 1 covers.

/// 1.055 * x^(1/2.4) - 0.055, as a polynomial in x^(1/4) - 1.
inline float quick_to_srgb(float x) {
  const float t = std::sqrt(std::sqrt(x)) - 1;
  const float high = -0.0179511611F + t * (-0.107945783F + t * (-0.116999461F - t * 0.0679922621F));
  const float curve = 1 + t * (1.75830226F + t * (0.585277197F + t * (-0.0734561492F + t * high)));
  return x <= 0.0031308F ? x * 12.92F : curve;
}

/// y^2.4 as y^2 times a polynomial in sqrt(y) - 1, where y = (x + 0.055) / 1.055.
inline float quick_to_linear(float x) {
  const float y = 1 + (x - 1) * (1 / 1.055F);
  const float t = std::sqrt(y) - 1;
  const float high = 0.0387519219F + t * (0.163167568F + t * (0.200278982F + t * 0.125496225F));
  const float rest = 1 + t * (0.800033865F + t * (-0.0790073179F + t * (0.0428358086F + t * high)));
  return x <= 0.04045F ? x * (1 / 12.92F) : y * y * rest;
}

PFX_SIMD_CLONES bool all_zero(const RgbaF* light, int size) {
  uint64_t bits = 0;
  for (int i = 0; i < size * 2; ++i) {
    uint64_t pair = 0;
    std::memcpy(&pair, reinterpret_cast<const char*>(light) + i * sizeof pair, sizeof pair);
    bits |= pair;
  }
  return bits == 0;
}

/// Clamps to 0..1. Returns whether every pixel is opaque.
PFX_SIMD_CLONES bool load_block(const RgbaF* __restrict light, Block& __restrict block) {
  const int size = block.size;
  for (int i = 0; i < size; ++i) {
    block.color[0][i] = limited(light[i].r);
    block.color[1][i] = limited(light[i].g);
    block.color[2][i] = limited(light[i].b);
    block.alpha[i] = limited(light[i].a);
  }
  int see_through = 0;
  for (int i = 0; i < size; ++i) {
    see_through |= static_cast<int>(block.alpha[i] < 1);
  }
  return see_through == 0;
}

PFX_SIMD_CLONES void convert_block(Block& block, ColorSpace from, ColorSpace to) {
  if (from == to) {
    return;
  }
  for (auto& channel : block.color) {
    if (to == ColorSpace::srgb) {
      for (int i = 0; i < block.size; ++i) {
        channel[i] = quick_to_srgb(channel[i]);
      }
    } else {
      for (int i = 0; i < block.size; ++i) {
        channel[i] = quick_to_linear(channel[i]);
      }
    }
  }
}

/// The colour is divided by the alpha that will be stored, so that their product is still P.
PFX_SIMD_CLONES void make_straight(Block& block, float levels) {
  auto& [r, g, b] = block.color;
  for (int i = 0; i < block.size; ++i) {
    const float needed = larger(larger(r[i], g[i]), larger(b[i], block.alpha[i]));
    const float alpha = whole_part(needed * levels + (1 - kLevelNoise));
    const float gain = alpha > 0 ? levels / larger(alpha, 1) : 0;
    r[i] = limited(r[i] * gain);
    g[i] = limited(g[i] * gain);
    b[i] = limited(b[i] * gain);
    block.alpha[i] = alpha * (1 / levels);
  }
}

/// Leaves K and a in `block`, and moves the light that they cannot hold to `add`.
PFX_SIMD_CLONES void make_split(Block& __restrict block, Block& __restrict add, float levels) {
  add.size = block.size;
  for (int i = 0; i < block.size; ++i) {
    block.alpha[i] = whole_part(block.alpha[i] * levels + 0.5F) / levels;
    add.alpha[i] = 1;
  }
  for (int channel = 0; channel < 3; ++channel) {
    for (int i = 0; i < block.size; ++i) {
      const float covering = limited(block.color[channel][i], block.alpha[i]);
      add.color[channel][i] = block.color[channel][i] - covering;
      block.color[channel][i] = covering / larger(block.alpha[i], 0.5F / levels);
    }
  }
}

template <class T>
inline void store_levels(const Block& __restrict block, Rgba<T>* __restrict out) {
  constexpr auto kLevels = static_cast<float>(std::numeric_limits<T>::max());
  const auto level = [](float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): not negative, and lround would not vectorise
    return static_cast<T>(static_cast<int32_t>(value * kLevels + 0.5F));
  };
  for (int i = 0; i < block.size; ++i) {
    out[i].r = level(block.color[0][i]);
    out[i].g = level(block.color[1][i]);
    out[i].b = level(block.color[2][i]);
    out[i].a = level(block.alpha[i]);
  }
}

PFX_SIMD_CLONES void store_block(const Block& block, Rgba8* out) {
  store_levels(block, out);
}

PFX_SIMD_CLONES void store_block(const Block& block, Rgba16* out) {
  store_levels(block, out);
}

/// `added` is null unless the mode is split.
template <class T>
void export_levels(std::span<const RgbaF> light, ColorSpace light_space,
                   const ExportSettings& settings, Rgba<T>* out, Rgba<T>* added) {
  constexpr T kMax = std::numeric_limits<T>::max();
  Block block;
  Block add;
  for (size_t x = 0; x < light.size(); x += kBlockSize) {
    block.size = static_cast<int>(std::min<size_t>(kBlockSize, light.size() - x));
    const bool empty = all_zero(&light[x], block.size);
    if (empty || load_block(&light[x], block)) {
      // With nothing or everything covered, all modes and target spaces agree.
      if (empty) {
        std::memset(out + x, 0, block.size * sizeof *out);
      } else {
        convert_block(block, light_space, ColorSpace::srgb);
        store_block(block, out + x);
      }
      if (added != nullptr) {
        std::fill_n(added + x, block.size, Rgba<T>{0, 0, 0, kMax});
      }
      continue;
    }
    ColorSpace space = light_space;
    if (settings.alpha != AlphaMode::premultiplied) {
      space = settings.target_space;
      convert_block(block, light_space, space);
    }
    if (added != nullptr) {
      make_split(block, add, kMax);
      convert_block(add, space, ColorSpace::srgb);
      store_block(add, added + x);
    } else if (settings.alpha == AlphaMode::straight) {
      make_straight(block, kMax);
    }
    convert_block(block, space, ColorSpace::srgb);
    store_block(block, out + x);
  }
}

void export_floats(std::span<const RgbaF> light, ColorSpace light_space, RgbaF* out, RgbaF* added) {
  const auto linear = [&](float value) {
    value = limited(value, kLargestHalf);
    if (light_space == ColorSpace::linear) {
      return value;
    }
    return value <= 1 ? quick_to_linear(value) : limited(srgb_to_linear(value), kLargestHalf);
  };
  for (size_t x = 0; x < light.size(); ++x) {
    const RgbaF p{linear(light[x].r), linear(light[x].g), linear(light[x].b), limited(light[x].a)};
    out[x] = p;
    if (added != nullptr) {
      out[x] = {limited(p.r, p.a), limited(p.g, p.a), limited(p.b, p.a), p.a};
      added[x] = {p.r - out[x].r, p.g - out[x].g, p.b - out[x].b, 1};
    }
  }
}

template <class T>
Frame blank_frame(int width, int height, AlphaMode alpha, T opaque) {
  Frame frame;
  if (alpha == AlphaMode::split) {
    frame.planes.push_back({PlaneKind::split_alpha, Image<T>(width, height)});
    frame.planes.push_back({PlaneKind::split_add, Image<T>(width, height, {0, 0, 0, opaque})});
  } else {
    frame.planes.push_back({PlaneKind::color, Image<T>(width, height)});
  }
  return frame;
}

}  // namespace

Frame make_color_frame(int width, int height, const ExportSettings& settings) {
  if (settings.pixel_type == PixelType::u8) {
    return blank_frame<uint8_t>(width, height, settings.alpha, 255);
  }
  if (settings.pixel_type == PixelType::u16) {
    return blank_frame<uint16_t>(width, height, settings.alpha, 65535);
  }
  return blank_frame<float>(width, height, settings.alpha, 1);
}

void export_row(std::span<const RgbaF> light, ColorSpace light_space,
                const ExportSettings& settings, int x, int y, Frame& frame) {
  if (light.empty()) {
    return;
  }
  std::visit(
      [&]<class T>(Image<T>& image) {
        Rgba<T>* added = settings.alpha == AlphaMode::split
                             ? &std::get<Image<T>>(frame.planes[1].image).at(x, y)
                             : nullptr;
        if constexpr (std::is_same_v<T, float>) {
          export_floats(light, light_space, &image.at(x, y), added);
        } else {
          export_levels(light, light_space, settings, &image.at(x, y), added);
        }
      },
      frame.planes[0].image);
}

}  // namespace pfx
