#include "image/alpha.hpp"

#include <array>
#include <cstring>

#include "image/pixels.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "image/alpha_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;

/// A run of pixels that is all empty or all opaque skips the work on transparency.
constexpr size_t kBlockSize = 128;

/// Alpha is rounded up, but not for so small a share of a level: that is noise from float sums.
constexpr float kLevelNoise = 1.0F / 32;

constexpr float kLargestHalf = 65504;

/// A vector of pixels, from 0 to 1.
struct Pixels {
  Floats r, g, b, a;
};

HWY_INLINE Floats all(float value) {
  return Set(kFloats, value);
}

/// Into 0..high; NaN becomes 0.
HWY_INLINE Floats limited(Floats value, Floats high) {
  return Min(IfThenElseZero(value > all(0), value), high);
}

/// From the constant term up.
template <class... Rest>
HWY_INLINE Floats polynomial(Floats t, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return all(constant);
  } else {
    return all(constant) + t * polynomial(t, rest...);
  }
}

// The transfer functions on 0..1, within 1e-6, without the gathers that a table would need. Square
// roots leave a gentle power, which a Chebyshev fit around 1 covers.

/// 1.055 * x^(1/2.4) - 0.055, as a polynomial in x^(1/4) - 1.
HWY_INLINE Floats quick_to_srgb(Floats x) {
  const Floats curve =
      polynomial(Sqrt(Sqrt(x)) - all(1), 1, 1.75830226F, 0.585277197F, -0.0734561492F,
                 -0.0179511611F, -0.107945783F, -0.116999461F, -0.0679922621F);
  return IfThenElse(x <= all(0.0031308F), x * all(12.92F), curve);
}

/// y^2.4 as y^2 times a polynomial in sqrt(y) - 1, where y = (x + 0.055) / 1.055.
HWY_INLINE Floats quick_to_linear(Floats x) {
  const Floats y = all(1) + (x - all(1)) * all(1 / 1.055F);
  const Floats rest = polynomial(Sqrt(y) - all(1), 1, 0.800033865F, -0.0790073179F, 0.0428358086F,
                                 0.0387519219F, 0.163167568F, 0.200278982F, 0.125496225F);
  return IfThenElse(x <= all(0.04045F), x * all(1 / 12.92F), y * y * rest);
}

HWY_INLINE Pixels converted(const Pixels& p, ColorSpace from, ColorSpace to) {
  if (from == to) {
    return p;
  }
  return to == ColorSpace::srgb
             ? Pixels{quick_to_srgb(p.r), quick_to_srgb(p.g), quick_to_srgb(p.b), p.a}
             : Pixels{quick_to_linear(p.r), quick_to_linear(p.g), quick_to_linear(p.b), p.a};
}

HWY_INLINE Pixels load(const RgbaF* light) {
  Pixels p;
  LoadInterleaved4(kFloats, &light->r, p.r, p.g, p.b, p.a);
  return {limited(p.r, all(1)), limited(p.g, all(1)), limited(p.b, all(1)), limited(p.a, all(1))};
}

/// As sRGB.
template <class T>
HWY_INLINE void store(const Pixels& pixels, ColorSpace space, Rgba<T>* out) {
  const Pixels p = converted(pixels, space, ColorSpace::srgb);
  const auto pair = [](Floats low, Floats high) HWY_ATTR {
    const Floats levels = all(kFullLevel<T>);
    return Or(ConvertTo(kInts, low * levels + all(0.5F)),
              hn::ShiftLeft<8 * sizeof(T)>(ConvertTo(kInts, high * levels + all(0.5F))));
  };
  auto* words = reinterpret_cast<int32_t*>(out);
  if constexpr (sizeof(T) == 1) {
    StoreU(Or(pair(p.r, p.g), hn::ShiftLeft<16>(pair(p.b, p.a))), kInts, words);
  } else {
    StoreInterleaved2(pair(p.r, p.g), pair(p.b, p.a), kInts, words);
  }
}

/// The colour is divided by the alpha that will be stored, so that their product is still P.
HWY_INLINE Pixels straightened(const Pixels& p, float levels) {
  const Floats alpha =
      Floor(Max(Max(p.r, p.g), Max(p.b, p.a)) * all(levels) + all(1 - kLevelNoise));
  const Floats gain = IfThenElseZero(alpha > all(0), all(levels) / Max(alpha, all(1)));
  return {Min(p.r * gain, all(1)), Min(p.g * gain, all(1)), Min(p.b * gain, all(1)),
          alpha * all(1 / levels)};
}

/// Leaves K and a, and returns the light that they cannot hold.
HWY_INLINE Pixels split_off(Pixels& p, float levels) {
  p.a = Floor(p.a * all(levels) + all(0.5F)) / all(levels);
  const auto excess = [&](Floats& channel) HWY_ATTR {
    const Floats covering = limited(channel, p.a);
    const Floats rest = channel - covering;
    channel = covering / Max(p.a, all(0.5F / levels));
    return rest;
  };
  return {excess(p.r), excess(p.g), excess(p.b), all(1)};
}

/// `size` is a whole number of vectors. `added` is null unless the mode is split.
template <class T>
void export_block(const RgbaF* light, size_t size, ColorSpace light_space,
                  const ExportSettings& settings, Rgba<T>* out, Rgba<T>* added) {
  auto bits = Zero(kInts);
  auto opaque = all(0) < all(1);
  for (size_t i = 0; i < 4 * size; i += Lanes(kFloats)) {
    bits = Or(bits, BitCast(kInts, LoadU(kFloats, &light->r + i)));
  }
  const bool empty = AllTrue(kInts, bits == Zero(kInts));
  for (size_t x = 0; x < size && !empty && AllTrue(kFloats, opaque); x += Lanes(kFloats)) {
    opaque = load(light + x).a == all(1);
  }
  // With nothing or everything covered, all modes and target spaces agree.
  const bool plain = AllTrue(kFloats, opaque) || settings.alpha == AlphaMode::premultiplied;
  if (plain && added != nullptr) {
    std::fill_n(added, size, Rgba<T>{0, 0, 0, kFullLevel<T>});
  }
  if (empty) {
    std::memset(out, 0, size * sizeof *out);
    return;
  }
  const ColorSpace space = plain ? light_space : settings.target_space;
  for (size_t x = 0; x < size; x += Lanes(kFloats)) {
    Pixels p = converted(load(light + x), light_space, space);
    if (!plain && added != nullptr) {
      store(split_off(p, kFullLevel<T>), space, added + x);
    } else if (!plain) {
      p = straightened(p, kFullLevel<T>);
    }
    store(p, space, out + x);
  }
}

template <class T>
void export_pixels(std::span<const RgbaF> light, ColorSpace light_space,
                   const ExportSettings& settings, Rgba<T>* out, Rgba<T>* added) {
  size_t x = 0;
  for (; x + kBlockSize <= light.size(); x += kBlockSize) {
    export_block(&light[x], kBlockSize, light_space, settings, out + x,
                 added != nullptr ? added + x : nullptr);
  }
  // The last block is filled up with its last pixel, which changes nothing that is decided for it.
  const size_t size = light.size() - x;
  const size_t padded = hwy::RoundUpTo(size, Lanes(kFloats));
  std::array<RgbaF, kBlockSize> rest;
  alignas(4) std::array<std::array<Rgba<T>, kBlockSize>, 2> stored;
  std::fill_n(std::copy_n(light.data() + x, size, rest.begin()), padded - size, light.back());
  export_block(rest.data(), padded, light_space, settings, stored[0].data(),
               added != nullptr ? stored[1].data() : nullptr);
  std::copy_n(stored[0].begin(), size, out + x);
  if (added != nullptr) {
    std::copy_n(stored[1].begin(), size, added + x);
  }
}

void export_pixels(std::span<const RgbaF> light, ColorSpace light_space,
                   const ExportSettings& /*settings*/, RgbaF* out, RgbaF* added) {
  const auto within = [](float value, float high) { return value > 0 ? std::min(value, high) : 0; };
  const auto linear = [&](float value) HWY_ATTR {
    value = within(value, kLargestHalf);
    return light_space == ColorSpace::linear ? value
           : value <= 1                      ? GetLane(quick_to_linear(all(value)))
                                             : within(srgb_to_linear(value), kLargestHalf);
  };
  for (size_t x = 0; x < light.size(); ++x) {
    const RgbaF p{linear(light[x].r), linear(light[x].g), linear(light[x].b),
                  within(light[x].a, 1)};
    out[x] = p;
    if (added != nullptr) {
      out[x] = {within(p.r, p.a), within(p.g, p.a), within(p.b, p.a), p.a};
      added[x] = {p.r - out[x].r, p.g - out[x].g, p.b - out[x].b, 1};
    }
  }
}

void export_run(std::span<const RgbaF> light, ColorSpace light_space,
                const ExportSettings& settings, int x, int y, Frame& frame) {
  std::visit(
      [&]<class T>(Image<T>& image) {
        Rgba<T>* added = settings.alpha == AlphaMode::split
                             ? &std::get<Image<T>>(frame.planes[1].image).at(x, y)
                             : nullptr;
        export_pixels(light, light_space, settings, &image.at(x, y), added);
      },
      frame.planes[0].image);
}

void pack_rgb(std::span<const Rgba8> pixels, uint8_t* out) {
  constexpr hn::ScalableTag<uint8_t> kBytes;
  size_t i = 0;
  for (; i + Lanes(kBytes) <= pixels.size(); i += Lanes(kBytes)) {
    hn::Vec<decltype(kBytes)> r, g, b, a;
    LoadInterleaved4(kBytes, &pixels[i].r, r, g, b, a);
    StoreInterleaved3(r, g, b, kBytes, out + 3 * i);
  }
  for (; i < pixels.size(); ++i) {
    std::memcpy(out + 3 * i, &pixels[i], 3);
  }
}

}  // namespace
}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfx {

Frame make_color_frame(int width, int height, const ExportSettings& settings) {
  Frame frame;
  for (const PlaneKind kind : color_planes(settings.alpha)) {
    Plane& plane = frame.planes.emplace_back(Plane{kind});
    if (settings.pixel_type == PixelType::u8) {
      plane.image = Image8(width, height, to_levels<uint8_t>(kind->neutral));
    } else if (settings.pixel_type == PixelType::u16) {
      plane.image = Image16(width, height, to_levels<uint16_t>(kind->neutral));
    } else {
      plane.image = ImageF(width, height, kind->neutral);
    }
  }
  return frame;
}

void export_row(std::span<const RgbaF> light, ColorSpace light_space,
                const ExportSettings& settings, int x, int y, Frame& frame) {
  if (!light.empty()) {
    PFX_DISPATCH(export_run)(light, light_space, settings, x, y, frame);
  }
}

void drop_alpha(std::span<const Rgba8> pixels, uint8_t* out) {
  PFX_DISPATCH(pack_rgb)(pixels, out);
}

}  // namespace pfx
#endif
