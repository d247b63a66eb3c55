#include "image/alpha.hpp"

#include <array>
#include <cstring>

#include "image/pixels.hpp"

#include "base/simd.hpp"
#define HWY_TARGET_INCLUDE "image/alpha_kernels.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {
namespace {

#define SHARED HWY_INLINE
#include "image/color.glsl"
#undef SHARED

/// A run of pixels that is all empty or all opaque skips the work on transparency.
constexpr size_t kBlockSize = 128;

/// Alpha is rounded up, but not for so small a share of a level: that is noise from float sums.
constexpr float kLevelNoise = 1.0F / 32;

/// A vector of pixels, from 0 to 1.
struct Pixels {
  Float r, g, b, a;
};

HWY_INLINE Pixels converted(const Pixels& p, ColorSpace from, ColorSpace to) {
  if (from == to) {
    return p;
  }
  return to == ColorSpace::srgb
             ? Pixels{linear_to_srgb(p.r), linear_to_srgb(p.g), linear_to_srgb(p.b), p.a}
             : Pixels{srgb_to_linear(p.r), srgb_to_linear(p.g), srgb_to_linear(p.b), p.a};
}

HWY_INLINE Pixels load_pixels(const RgbaF* light) {
  const std::array p = load_interleaved(&light->r);
  return {limited(p[0], 1), limited(p[1], 1), limited(p[2], 1), limited(p[3], 1)};
}

/// As sRGB.
template <class T>
HWY_INLINE void store_pixels(const Pixels& pixels, ColorSpace space, Rgba<T>* out) {
  const Pixels p = converted(pixels, space, ColorSpace::srgb);
  const auto pair = [](const Float& low, const Float& high) HWY_ATTR {
    return whole_part(low * kFullLevel<T> + 0.5F) |
           shifted_left<8 * sizeof(T)>(whole_part(high * kFullLevel<T> + 0.5F));
  };
  if constexpr (sizeof(T) == 1) {
    store(pair(p.r, p.g) | shifted_left<16>(pair(p.b, p.a)), out);
  } else {
    store_interleaved(pair(p.r, p.g), pair(p.b, p.a), reinterpret_cast<int32_t*>(out));
  }
}

/// The colour is divided by the alpha that will be stored, so that their product is still P.
HWY_INLINE Pixels straightened(const Pixels& p, float levels) {
  const Float alpha = floor(max(max(p.r, p.g), max(p.b, p.a)) * levels + (1 - kLevelNoise));
  const Float gain = only(alpha > 0, levels / max(alpha, 1));
  return {min(p.r * gain, 1), min(p.g * gain, 1), min(p.b * gain, 1), alpha * (1 / levels)};
}

/// Leaves K and a, and returns the light that they cannot hold.
HWY_INLINE Pixels split_off(Pixels& p, float levels) {
  p.a = floor(p.a * levels + 0.5F) / levels;
  const auto excess = [&](Float& channel) HWY_ATTR {
    const Float covering = limited(channel, p.a);
    const Float rest = channel - covering;
    channel = covering / max(p.a, 0.5F / levels);
    return rest;
  };
  return {excess(p.r), excess(p.g), excess(p.b), 1};
}

/// `size` is a whole number of vectors. `added` is null unless the mode is split.
template <class T>
void export_block(const RgbaF* light, size_t size, ColorSpace light_space,
                  const ExportSettings& settings, Rgba<T>* out, Rgba<T>* added) {
  Int bits = 0;
  for (size_t i = 0; i < 4 * size; i += kLanes) {
    bits = bits | bits_of(load(&light->r + i));
  }
  const bool empty = everywhere(equal(to_float(bits), 0));
  bool opaque = true;
  for (size_t x = 0; x < size && !empty && opaque; x += kLanes) {
    opaque = everywhere(load_pixels(light + x).a >= 1);
  }
  // With nothing or everything covered, all modes and target spaces agree.
  const bool plain = opaque || settings.alpha == AlphaMode::premultiplied;
  if (plain && added != nullptr) {
    std::fill_n(added, size, Rgba<T>{0, 0, 0, kFullLevel<T>});
  }
  if (empty) {
    std::memset(out, 0, size * sizeof *out);
    return;
  }
  const ColorSpace space = plain ? light_space : settings.target_space;
  for (size_t x = 0; x < size; x += kLanes) {
    Pixels p = converted(load_pixels(light + x), light_space, space);
    if (!plain && added != nullptr) {
      store_pixels(split_off(p, kFullLevel<T>), space, added + x);
    } else if (!plain) {
      p = straightened(p, kFullLevel<T>);
    }
    store_pixels(p, space, out + x);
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
  const size_t padded = hwy::RoundUpTo(size, kLanes);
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
  const auto within = [](float value, float high) {
    return static_cast<float>(precise::limited(value, high));
  };
  for (size_t x = 0; x < light.size(); ++x) {
    const Float color = limited(load_halves(&light[x].r, &light[x].r), kBrightest);
    const std::array linear = lanes_of(
        light_space == ColorSpace::linear ? color : limited(srgb_to_linear(color), kBrightest));
    const RgbaF p{linear[0], linear[1], linear[2], within(light[x].a, 1)};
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
  uint8_t* HWY_RESTRICT to = out;
  for (const Rgba8& pixel : pixels) {  // a plain loop, which the compiler makes shuffles of
    *to++ = pixel.r;
    *to++ = pixel.g;
    *to++ = pixel.b;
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
