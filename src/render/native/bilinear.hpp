// Reads a raster at eight places at once.
#if defined(PFX_NATIVE_BILINEAR) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_NATIVE_BILINEAR
#undef PFX_NATIVE_BILINEAR
#else
#define PFX_NATIVE_BILINEAR
#endif

#include "render/native/raster.hpp"
#include "render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE {

using LanePlaces = std::array<int32_t, kLanes>;

/// For each lane, the four values from its place on.
HWY_INLINE Float4 four_from(const float* values, const LanePlaces& places) {
  const auto pair = [&](size_t lane) HWY_ATTR {
    return load_halves(values + places[lane], values + places[lane + 4]);
  };
  return transposed({pair(0), pair(1), pair(2), pair(3)});
}

/// Values that are no numbers become `low`.
HWY_INLINE Float within(const Float& value, float low, float high) {
  return select(value > low, min(value, high), low);
}

/// The first pixel whose centre is not before an edge, from `low` to `high`.
HWY_INLINE Int first_center(const Float& edge, int low, int high) {
  return whole_part(ceil(within(edge - 0.5F, static_cast<float>(low), static_cast<float>(high))));
}

class Bilinear {
 public:
  /// Places are in pixels from the first one's centre, and stop at the raster's edges.
  HWY_INLINE Bilinear(const Raster& raster, const Float& x, const Float& y) : raster_(raster) {
    const glm::vec2 last(raster.size() - 1);
    const Float across = within(x, 0, last.x);
    const Float down = within(y, 0, last.y);
    const auto row = static_cast<int32_t>(raster.channels() * raster.stride());
    store(whole_part(down) * row + whole_part(across), upper_.data());
    store(whole_part(min(down + 1, last.y)) * row + whole_part(across), lower_.data());
    right_ = across - floor(across);
    down_ = down - floor(down);
  }

  [[nodiscard]] HWY_INLINE Float of(int channel) const {
    const auto along = [&](const LanePlaces& places) HWY_ATTR {
      const Float4 taps = four_from(raster_.row(0, channel), places);
      return select(right_ > 0, mix(taps.x, taps.y, right_), taps.x);
    };
    return mix(along(upper_), along(lower_), down_);
  }

 private:
  const Raster& raster_;
  LanePlaces upper_;
  LanePlaces lower_;
  Float right_;
  Float down_;
};

}  // namespace pfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
