#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pfx {

template <class T>
struct Rgba {
  T r, g, b, a;
  bool operator==(const Rgba&) const = default;
};

using Rgba8 = Rgba<uint8_t>;
using Rgba16 = Rgba<uint16_t>;
using RgbaF = Rgba<float>;

/// Pixels row by row from the top left. What they mean is up to the holder.
template <class T>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba<T>> pixels;

  Image() = default;
  Image(int columns, int rows, Rgba<T> fill = {})
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  Rgba<T>& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  const Rgba<T>& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
  std::span<Rgba<T>> row(int y) { return {&at(0, y), static_cast<size_t>(width)}; }
  std::span<const Rgba<T>> row(int y) const { return {&at(0, y), static_cast<size_t>(width)}; }

  bool operator==(const Image&) const = default;
};

using Image8 = Image<uint8_t>;
using Image16 = Image<uint16_t>;
using ImageF = Image<float>;

/// A rectangle of pixels, from the top left.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(const Rect&) const = default;
};

}  // namespace pfx
