// How far two images are apart. Errors are in 8-bit levels of the four premultiplied channels, so
// a colour counts for as much as it shows. Where alpha is data, each channel counts as it is.
#pragma once

#include "image/planes.hpp"

namespace pfx {

/// An image as a file holds it. 8-bit values are scaled by 257.
struct StoredImage {
  Image16 pixels;
  AlphaUse alpha = AlphaUse::straight;

  [[nodiscard]] bool same_size(const StoredImage& other) const {
    return pixels.width == other.pixels.width && pixels.height == other.pixels.height;
  }
};

/// The defaults pass the noise between drivers, and catch one lost spark.
struct Thresholds {
  int tolerance = 2;   ///< a pixel fails if a channel is off by more levels
  int max_pixels = 0;  ///< how many may fail
  bool exact = false;  ///< instead, every stored number must be equal, even where alpha is 0
};

struct Difference {
  bool passes = true;
  size_t failing_pixels = 0;
  Rect failing_area;  ///< the box around them
  int largest = 0;
  double mean = 0;
  double psnr = 0;  ///< in dB; infinite if `largest` is 0
  double ssim = 1;

  /// The first pixel with the largest error.
  struct {
    int x = 0;
    int y = 0;
    Rgba8 expected{};
    Rgba8 actual{};
  } worst;
};

/// The levels in which errors are measured.
Image8 premultiplied_levels(const StoredImage& image);

/// The images must be of one size.
Difference compare_images(const StoredImage& expected, const StoredImage& actual,
                          const Thresholds& thresholds);

/// An opaque picture of the errors, over the expected image in dim grey: blue within the tolerance,
/// and from red to yellow beyond it. What lies in only one of two sizes is magenta.
Image8 heat_map(const StoredImage& expected, const StoredImage& actual,
                const Thresholds& thresholds);

}  // namespace pfx
