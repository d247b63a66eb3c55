// Opaque textures that tile, for the floors and walls that an effect lights.
#include "assets/builtin/noise_tile.hpp"
#include "assets/builtin/painters.hpp"

namespace pfx::paint {
namespace {

/// An opaque image of value(u, v), where both run from 0 to 1 across one period.
template <class Value>
Image16 tiling(int side, const Value& value) {
  Image16 image(side, side);
  const auto place = [&](int i) {
    return (static_cast<float>(i) + 0.5F) / static_cast<float>(side);
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = grey(value(place(x), place(y)), 1);
    }
  }
  return image;
}

}  // namespace

Image16 bricks() {
  const NoiseTile grain = NoiseTile::fractal(8, 3, 0.75F, 29);
  return tiling(256, [&](float u, float v) {
    const auto course = static_cast<int>(4 * v);
    const float along = 2 * u + (course % 2 == 0 ? 0.25F : 0.75F);
    const auto block = static_cast<int>(along);
    const float x = along - static_cast<float>(block);
    const float y = 4 * v - static_cast<float>(course);
    const float to_joint = std::min({2 * x, 2 - 2 * x, y, 1 - y}) + 0.018F * grain(u, v);
    const float tone = 0.72F + 0.2F * scatter(31, 2 * course + block % 2);
    const float face = tone + 0.05F * grain(v, u) + 0.04F * grain(2 * u, 2 * v);
    return mix(0.38F, face * mix(0.85F, 1, ramp(0, 0.2F, to_joint)), ramp(0.01F, 0.06F, to_joint));
  });
}

Image16 ground() {
  const NoiseTile grain = NoiseTile::fractal(4, 5, 0.8F, 37);
  const NoiseTile lumps = NoiseTile::billows(12, 2, 41);
  return tiling(
      128, [&](float u, float v) { return 0.62F + 0.09F * grain(u, v) + 0.28F * lumps(u, v); });
}

}  // namespace pfx::paint
