// An image of floats for vector code: each row holds one channel after another.
#pragma once

#include <cstdlib>
#include <memory>

#include "base/simd.hpp"
#include "render/area.hpp"

namespace pfx {

class Raster {
 public:
  /// It starts as zeros. A vector that starts at any pixel stays within that channel of its row.
  Raster(Size size, int channels);

  [[nodiscard]] float* row(int y, int channel = 0) {
    return values_ + (ptrdiff_t{y} * channels_ + channel) * stride_;
  }
  [[nodiscard]] const float* row(int y, int channel = 0) const {
    return values_ + (ptrdiff_t{y} * channels_ + channel) * stride_;
  }
  /// From a pixel's channel to its next.
  [[nodiscard]] ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }

  /// Channels after the fourth take the colour again.
  void fill(const Rect& area, const glm::vec4& color);

  /// Between a run of a row and ordinary pixels, for up to four channels from `first`.
  void read(int x, int y, int first, std::span<RgbaF> pixels) const;
  void write(int x, int y, int first, std::span<const RgbaF> pixels);

 private:
  Size size_;
  int channels_;
  ptrdiff_t stride_;
  std::unique_ptr<void, decltype(&std::free)> memory_;
  float* values_;
};

}  // namespace pfx
