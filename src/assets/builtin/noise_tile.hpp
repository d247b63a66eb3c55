// Noise that repeats. It is computed once on a grid, so that painting costs one look-up a sample.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/builtin/paint.hpp"

namespace pfx::paint {

class NoiseTile {
 public:
  static constexpr int kSide = 128;

  /// Gradient noise, mostly within -1..1, with `cells` of its largest features across the tile.
  /// Each further octave has half the size and `gain` times the strength.
  static NoiseTile fractal(int cells, int octaves, float gain, uint32_t seed);

  /// The height of heaped domes with creases between them, within 0..1: a cauliflower.
  static NoiseTile billows(int cells, int octaves, uint32_t seed);

  /// Interpolated, with a period of 1. Needs |u|, |v| < 8.
  [[nodiscard]] float operator()(float u, float v) const {
    const float x = (u + 8) * kSide;  // positive, so that truncation rounds down
    const float y = (v + 8) * kSide;
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    const float across = x - static_cast<float>(column);
    return mix(mix(at(column, row), at(column + 1, row), across),
               mix(at(column, row + 1), at(column + 1, row + 1), across),
               y - static_cast<float>(row));
  }

  [[nodiscard]] const std::vector<float>& values() const { return values_; }

 private:
  [[nodiscard]] float at(int column, int row) const {
    return values_[(row & (kSide - 1)) * kSide + (column & (kSide - 1))];
  }

  std::vector<float> values_ = std::vector<float>(size_t{kSide} * kSide);
};

/// A number in 0..1 that looks random.
float scatter(uint32_t seed, int index);

}  // namespace pfx::paint
