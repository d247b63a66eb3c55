#pragma once

namespace pfx {

/// The 4x4 Bayer matrix at a pixel: sixteen evenly spread values between -0.5 and 0.5.
inline float ordered_dither(int x, int y) {
  constexpr float kOrder[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  return (kOrder[y & 3][x & 3] - 7.5F) / 16;
}

}  // namespace pfx
