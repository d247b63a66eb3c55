#include "image/compare.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "image/ssim.hpp"

namespace pfx {
namespace {

Rgba8 levels_at(const StoredImage& image, int x, int y) {
  const Rgba16& pixel = image.pixels.at(x, y);
  const auto level = [](uint64_t value, uint64_t weight) {
    constexpr uint64_t kUnit = uint64_t{257} * 65535;
    return static_cast<uint8_t>((value * weight + kUnit / 2) / kUnit);
  };
  const uint64_t weight = image.alpha == AlphaUse::straight ? pixel.a : 65535;
  return {level(pixel.r, weight), level(pixel.g, weight), level(pixel.b, weight),
          level(pixel.a, 65535)};
}

struct PixelError {
  int largest = 0;
  int sum = 0;
  int sum_of_squares = 0;
  bool fails = false;
};

PixelError error_at(const StoredImage& expected, const StoredImage& actual,
                    const Thresholds& thresholds, int x, int y) {
  const Rgba8 a = levels_at(expected, x, y);
  const Rgba8 b = levels_at(actual, x, y);
  PixelError error;
  for (const int channel : {a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a}) {
    error.largest = std::max(error.largest, std::abs(channel));
    error.sum += std::abs(channel);
    error.sum_of_squares += channel * channel;
  }
  error.fails = thresholds.exact
                    ? error.largest > 0 || expected.pixels.at(x, y) != actual.pixels.at(x, y)
                    : error.largest > thresholds.tolerance;
  return error;
}

Rect grown_to_hold(const Rect& box, int x, int y) {
  if (box.empty()) {
    return {x, y, 1, 1};
  }
  const int left = std::min(box.x, x);
  const int top = std::min(box.y, y);
  return {left, top, std::max(box.x + box.width, x + 1) - left,
          std::max(box.y + box.height, y + 1) - top};
}

Rgba8 heat_color(const PixelError& error, const Rgba8& expected) {
  if (error.fails) {
    // The square root spreads out the small errors, which are the usual ones.
    return {255, static_cast<uint8_t>(255 * std::sqrt(error.largest / 255.0)), 0, 255};
  }
  if (error.largest > 0) {
    return {24, 64, 160, 255};
  }
  const auto grey = static_cast<uint8_t>((expected.r + expected.g + expected.b + expected.a) / 12);
  return {grey, grey, grey, 255};
}

}  // namespace

Image8 premultiplied_levels(const StoredImage& image) {
  Image8 levels(image.pixels.width, image.pixels.height);
  for (int y = 0; y < levels.height; ++y) {
    for (int x = 0; x < levels.width; ++x) {
      levels.at(x, y) = levels_at(image, x, y);
    }
  }
  return levels;
}

Difference compare_images(const StoredImage& expected, const StoredImage& actual,
                          const Thresholds& thresholds) {
  if (!expected.same_size(actual)) {
    throw std::logic_error("images of different sizes were compared");
  }
  Difference result;
  double sum = 0;
  double sum_of_squares = 0;
  for (int y = 0; y < expected.pixels.height; ++y) {
    for (int x = 0; x < expected.pixels.width; ++x) {
      const PixelError error = error_at(expected, actual, thresholds, x, y);
      sum += error.sum;
      sum_of_squares += error.sum_of_squares;
      if (error.largest > result.largest) {
        result.largest = error.largest;
        result.worst = {x, y, levels_at(expected, x, y), levels_at(actual, x, y)};
      }
      if (error.fails) {
        ++result.failing_pixels;
        result.failing_area = grown_to_hold(result.failing_area, x, y);
      }
    }
  }
  const double channels = 4 * static_cast<double>(expected.pixels.pixels.size());
  result.passes =
      result.failing_pixels <= static_cast<size_t>(thresholds.exact ? 0 : thresholds.max_pixels);
  result.mean = sum / channels;
  result.psnr = HUGE_VAL;
  if (result.largest > 0) {
    result.psnr = 10 * std::log10(255 * 255 * channels / sum_of_squares);
    result.ssim = mean_ssim(premultiplied_levels(expected), premultiplied_levels(actual));
  }
  return result;
}

Image8 heat_map(const StoredImage& expected, const StoredImage& actual,
                const Thresholds& thresholds) {
  const auto [narrow, wide] = std::minmax(expected.pixels.width, actual.pixels.width);
  const auto [low, high] = std::minmax(expected.pixels.height, actual.pixels.height);
  Image8 map(wide, high, {255, 0, 255, 255});
  for (int y = 0; y < low; ++y) {
    for (int x = 0; x < narrow; ++x) {
      map.at(x, y) =
          heat_color(error_at(expected, actual, thresholds, x, y), levels_at(expected, x, y));
    }
  }
  return map;
}

}  // namespace pfx
