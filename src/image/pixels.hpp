// Small operations on whole images.
#pragma once

#include <algorithm>
#include <limits>

#include "image/image.hpp"

namespace pfx {

/// The stored number for 1.
template <class T>
constexpr T kFullLevel = std::numeric_limits<T>::is_integer ? std::numeric_limits<T>::max() : T{1};

/// The nearest stored number to a value, which is clamped to 0..1. A float stays as it is.
template <class T>
T to_level(float value) {
  if constexpr (std::numeric_limits<T>::is_integer) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is not negative
    return static_cast<T>((value > 0 ? std::min(value, 1.0F) : 0) * kFullLevel<T> + 0.5F);
  } else {
    return value;
  }
}

template <class T>
Rgba<T> to_levels(const RgbaF& p) {
  return {to_level<T>(p.r), to_level<T>(p.g), to_level<T>(p.b), to_level<T>(p.a)};
}

template <class T>
float from_level(T level) {
  return static_cast<float>(level) / kFullLevel<T>;
}

template <class T>
bool is_opaque(const Image<T>& image) {
  for (int y = 0; y < image.height; ++y) {
    T lowest = kFullLevel<T>;
    for (const Rgba<T>& pixel : image.row(y)) {
      lowest = std::min(lowest, pixel.a);
    }
    if (lowest < kFullLevel<T>) {
      return false;
    }
  }
  return true;
}

/// From premultiplied to straight. Alpha is first raised to the brightest channel, which keeps
/// the light of pixels that only add.
inline void divide_by_alpha(Image8& image) {
  for (Rgba8& pixel : image.pixels) {
    pixel.a = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    const int alpha = std::max<int>(pixel.a, 1);
    for (uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = static_cast<uint8_t>((*channel * 255 + alpha / 2) / alpha);
    }
  }
}

/// Between 8 and 16 bits, to the nearest level.
template <class To, class From>
Image<To> change_depth(const Image<From>& image) {
  Image<To> result(image.width, image.height);
  const auto level = [](uint64_t value) {
    return static_cast<To>((value * kFullLevel<To> + kFullLevel<From> / 2) / kFullLevel<From>);
  };
  std::ranges::transform(image.pixels, result.pixels.begin(), [&](const Rgba<From>& pixel) {
    return Rgba<To>{level(pixel.r), level(pixel.g), level(pixel.b), level(pixel.a)};
  });
  return result;
}

template <class T>
Image<T> crop(const Image<T>& image, const Rect& area) {
  Image<T> result(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    std::copy_n(&image.at(area.x, area.y + y), area.width, &result.at(0, y));
  }
  return result;
}

/// Copies all of `source`, which must fit, with its top left at (x, y).
template <class T>
void paste(Image<T>& target, const Image<T>& source, int x, int y) {
  for (int row = 0; row < source.height; ++row) {
    std::ranges::copy(source.row(row), &target.at(x, y + row));
  }
}

/// As crop, for an area that may reach outside the image, where the edge pixels repeat.
template <class T>
Image<T> crop_clamped(const Image<T>& image, const Rect& area) {
  Image<T> result(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    const auto row = image.row(std::clamp(area.y + y, 0, image.height - 1));
    for (int x = 0; x < area.width; ++x) {
      result.at(x, y) = row[std::clamp(area.x + x, 0, image.width - 1)];
    }
  }
  return result;
}

/// An image stored with an orientation of EXIF or TIFF, 1 to 8, as it is meant to be seen.
template <class T>
Image<T> upright(Image<T> image, uint32_t orientation) {
  if (orientation < 2 || orientation > 8) {
    return image;
  }
  const bool swaps = orientation > 4;
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image<T> result(swaps ? image.height : image.width, swaps ? image.width : image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      (swaps ? result.at(y, x) : result.at(x, y)) =
          image.at(flips_x ? image.width - 1 - x : x, flips_y ? image.height - 1 - y : y);
    }
  }
  return result;
}

/// The 4x4 Bayer matrix at a pixel: sixteen evenly spread values between -0.5 and 0.5.
inline float ordered_dither(int x, int y) {
  constexpr float kOrder[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  return (kOrder[y & 3][x & 3] - 7.5F) / 16;
}

/// A premultiplied pixel as a straight one, with as much more alpha as its light needs to show.
inline Rgba8 straightened(const Rgba8& pixel) {
  const uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
  const auto divided = [&](uint8_t level) {
    return static_cast<uint8_t>(alpha == 0 ? 0 : (level * 255 + alpha / 2) / alpha);
  };
  return {divided(pixel.r), divided(pixel.g), divided(pixel.b), alpha};
}

}  // namespace pfx
