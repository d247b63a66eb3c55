#pragma once

#include <span>
#include <vector>

#include "image/pixels.hpp"
#include "scene/values.hpp"

namespace pfx {

/// A texture for native code, with 16 bits a channel: red and green, or all four. It starts clear.
class PackedTexels {
 public:
  PackedTexels(Size size, int channels)
      : size_(size),
        channels_(channels),
        // A bilinear sample of the last texel also reads some after it, with no weight.
        levels_((static_cast<size_t>(size.x) * (size.y + 1) + 3) * channels) {}

  void write(Size corner, int width, std::span<const RgbaF> rows) {
    for (size_t y = corner.y; !rows.empty(); ++y, rows = rows.subspan(width)) {
      uint16_t* out = &levels_[(y * size_.x + corner.x) * channels_];
      for (const RgbaF& texel : rows.first(width)) {
        const Rgba16 levels = to_levels<uint16_t>(texel);
        out = std::copy_n(&levels.r, channels_, out);
      }
    }
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] const uint16_t* levels() const { return levels_.data(); }

 private:
  Size size_;
  int channels_;
  std::vector<uint16_t> levels_;
};

}  // namespace pfx
