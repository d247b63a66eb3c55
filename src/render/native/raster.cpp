#include "render/native/raster.hpp"

#include <new>

namespace pfx {
namespace {

constexpr size_t kCacheLine = 64;

}  // namespace

// Unlike a vector, calloc leaves pages that are never drawn to with the system.
Raster::Raster(Size size, int channels)
    : size_(size),
      channels_(channels),
      stride_((size.x + 2 * ptrdiff_t{kLanes} - 1) / kLanes * kLanes),
      memory_(nullptr, std::free) {
  const size_t bytes = sizeof(float) * stride_ * channels * size.y;
  size_t room = bytes + kCacheLine;
  memory_.reset(std::calloc(room, 1));
  void* start = memory_.get();
  if (start == nullptr) {
    throw std::bad_alloc();
  }
  values_ = static_cast<float*>(std::align(kCacheLine, bytes, start, room));
}

void Raster::fill(const Rect& area, const glm::vec4& color) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int channel = 0; channel < channels_; ++channel) {
      std::fill_n(row(y, channel) + area.x, area.width, color[channel % 4]);
    }
  }
}

void Raster::read(int x, int y, int first, std::span<RgbaF> pixels) const {
  const auto channel = [&](int i) { return row(y, std::min(first + i, channels_ - 1)) + x; };
  const float* r = channel(0);
  const float* g = channel(1);
  const float* b = channel(2);
  const float* a = channel(3);
  for (size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = {r[i], g[i], b[i], a[i]};
  }
}

void Raster::write(int x, int y, int first, std::span<const RgbaF> pixels) {
  for (int channel = 0; channel < std::min(channels_ - first, 4); ++channel) {
    float* to = row(y, first + channel) + x;
    const float* from = &pixels.data()->r + channel;
    for (size_t i = 0; i < pixels.size(); ++i) {
      to[i] = from[4 * i];
    }
  }
}

}  // namespace pfx
