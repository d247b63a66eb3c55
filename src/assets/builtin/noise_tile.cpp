#include "assets/builtin/noise_tile.hpp"

#include "base/math.hpp"

namespace pfx::paint {
namespace {

constexpr int kTileSide = NoiseTile::kSide;

void add_gradient_octave(std::vector<float>& values, int cells, float strength, uint32_t seed) {
  std::vector<portable::SinCos> gradients(static_cast<size_t>(cells) * cells);
  for (int i = 0; i < cells * cells; ++i) {
    gradients[i] = portable::sin_cos_turns(scatter(seed, i));
  }
  const auto slope = [&](int column, int row, float x, float y) {
    const auto& gradient =
        gradients[(row < cells ? row : 0) * cells + (column < cells ? column : 0)];
    return gradient.cos * x + gradient.sin * y;
  };
  // Octaves are shifted apart, because each is 0 at the corners of its cells.
  const auto shift = static_cast<int>(scatter(seed, -1) * kTileSide);
  for (int y = 0; y < kTileSide; ++y) {
    const int row = y * cells / kTileSide;
    const float v = static_cast<float>(y * cells % kTileSide) / kTileSide;
    const float down = ramp(0, 1, v);
    float* out = &values[static_cast<size_t>((y + shift) % kTileSide) * kTileSide];
    for (int x = 0; x < kTileSide; ++x) {
      const int column = x * cells / kTileSide;
      const float u = static_cast<float>(x * cells % kTileSide) / kTileSide;
      const float across = u * u * (3 - 2 * u);
      const float top = mix(slope(column, row, u, v), slope(column + 1, row, u - 1, v), across);
      const float bottom =
          mix(slope(column, row + 1, u, v - 1), slope(column + 1, row + 1, u - 1, v - 1), across);
      out[(x + 3 * shift) % kTileSide] += strength * mix(top, bottom, down);
    }
  }
}

/// The upper envelope of one paraboloid in each cell.
std::vector<float> domes(int cells, uint32_t seed) {
  std::vector<float> heights(size_t{kTileSide} * kTileSide);
  const float cell = kTileSide / static_cast<float>(cells);
  const auto reach = static_cast<int>(cell) + 1;
  for (int i = 0; i < cells * cells; ++i) {
    const int column = i % cells;
    const int row = i / cells;
    const float cx = (static_cast<float>(column) + 0.8F * scatter(seed, 2 * i)) * cell;
    const float cy = (static_cast<float>(row) + 0.8F * scatter(seed, 2 * i + 1)) * cell;
    for (int y = static_cast<int>(cy) - reach; y <= static_cast<int>(cy) + reach; ++y) {
      for (int x = static_cast<int>(cx) - reach; x <= static_cast<int>(cx) + reach; ++x) {
        const float distance2 =
            square(static_cast<float>(x) - cx) + square(static_cast<float>(y) - cy);
        float& height = heights[(y & (kTileSide - 1)) * kTileSide + (x & (kTileSide - 1))];
        height = std::max(height, 1 - 1.4F * distance2 / (cell * cell));
      }
    }
  }
  return heights;
}

}  // namespace

float scatter(uint32_t seed, int index) {
  uint32_t x = seed * 0x9e3779b9U + static_cast<uint32_t>(index) * 0x85ebca6bU;
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return static_cast<float>((x ^ (x >> 16)) >> 8) / (1 << 24);
}

NoiseTile NoiseTile::fractal(int cells, int octaves, float gain, uint32_t seed) {
  NoiseTile tile;
  float strength = 1.5F;
  for (int octave = 0; octave < octaves; ++octave) {
    add_gradient_octave(tile.values_, cells << octave, strength, seed * 8 + octave);
    strength *= gain;
  }
  return tile;
}

NoiseTile NoiseTile::billows(int cells, int octaves, uint32_t seed) {
  NoiseTile tile;
  float strength = 0.6F;
  for (int octave = 0; octave < octaves; ++octave) {
    const std::vector<float> heights = domes(cells << octave, seed * 8 + octave);
    for (size_t i = 0; i < heights.size(); ++i) {
      tile.values_[i] += strength * heights[i];
    }
    strength *= 0.4F;
  }
  return tile;
}

}  // namespace pfx::paint
