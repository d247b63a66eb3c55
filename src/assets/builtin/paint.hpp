// What the painters of built-in textures share. Only portable math: every CPU paints the same bits.
#pragma once

#include <algorithm>
#include <cmath>

#include "image/image.hpp"

namespace pfx::paint {

inline float saturate(float x) {
  return x < 0 ? 0 : x > 1 ? 1 : x;
}

inline float square(float x) {
  return x * x;
}

inline float length(float x, float y) {
  return std::sqrt(x * x + y * y);
}

inline float mix(float a, float b, float t) {
  return a + (b - a) * t;
}

/// Rises smoothly from 0 at `from` to 1 at `to`, whichever is larger.
inline float ramp(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// 1 at 0, falling like a Gaussian, but to exactly 0 at -1 and 1.
inline float bell(float x) {
  const float t = saturate(1 - x * x);
  return t * t * t;
}

/// Two layers of coverage, one over the other.
inline float over(float a, float b) {
  return a + b - a * b;
}

inline uint16_t level(float x) {
  return static_cast<uint16_t>(static_cast<int>(saturate(x) * 131070 + 1) / 2);
}

inline Rgba16 grey(float value, float alpha) {
  const uint16_t stored = level(value);
  return {stored, stored, stored, level(alpha)};
}

inline Rgba16 white(float alpha) {
  return {0xffff, 0xffff, 0xffff, level(alpha)};
}

/// Fills a square cell with texel(x, y), where x runs right and y up. They are -1 and 1 at the
/// centres of the outermost texels, so a shape within the unit circle leaves those clear.
template <class Texel>
void fill_cell(Image16& image, int left, int top, int side, const Texel& texel) {
  const auto last = static_cast<float>(side - 1);
  for (int row = 0; row < side; ++row) {
    const float y = (last - static_cast<float>(2 * row)) / last;
    Rgba16* out = &image.at(left, top + row);
    for (int column = 0; column < side; ++column) {
      out[column] = texel((static_cast<float>(2 * column) - last) / last, y);
    }
  }
}

template <class Texel>
Image16 sprite(int side, const Texel& texel) {
  Image16 image(side, side);
  fill_cell(image, 0, 0, side, texel);
  return image;
}

/// Cells across and down in every built-in flipbook.
constexpr int kFlipbookSide = 4;

/// Frames of texel(x, y, phase), with the phase going from 0 to 15/16.
template <class Texel>
Image16 flipbook(int side, const Texel& texel) {
  constexpr int kFrames = kFlipbookSide * kFlipbookSide;
  Image16 image(side * kFlipbookSide, side * kFlipbookSide);
  for (int frame = 0; frame < kFrames; ++frame) {
    const float phase = static_cast<float>(frame) / kFrames;
    fill_cell(image, frame % kFlipbookSide * side, frame / kFlipbookSide * side, side,
              [&](float x, float y) { return texel(x, y, phase); });
  }
  return image;
}

}  // namespace pfx::paint
