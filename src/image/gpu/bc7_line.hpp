// BC7 stores texels as points on a line between two colours. This finds a good line.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cmath>

namespace pfx::bc7 {

/// Up to four channels of a block.
struct Samples {
  std::array<glm::vec4, 16> values{};  ///< the other channels are 0
  std::array<float, 16> weights{};     ///< 0 for those of another line
  int alpha = -1;                      ///< which channel that is, if any
};

/// Which numbers have the same lowest bit.
enum class SharedBit { none, per_end, per_line };

struct Precision {
  int end_bits;
  int index_bits;
  SharedBit shared = SharedBit::none;
};

struct Line {
  std::array<glm::ivec4, 2> ends{};  ///< of `end_bits` each
  std::array<int, 16> indices{};
  float error = HUGE_VALF;  ///< squared, and huge if clear or opaque alpha was not kept
};

using Ends = std::array<glm::vec4, 2>;

/// How far along the line an index is, in 64ths.
inline int weight_of(int index, int bits) {
  const int last = (1 << bits) - 1;
  return (index * 64 + last / 2) / last;
}

template <class T>
T widened(T code, int bits) {
  return (code << (8 - bits)) | (code >> (2 * bits - 8));
}

template <class T>
T point_between(T first, T second, int weight) {
  return (first * (64 - weight) + second * weight + 32) >> 6;
}

/// The ends of the samples' longest axis.
Ends principal_ends(const Samples& samples);

/// The best of so many rounds, of which the first has these ends.
Line fit_line(const Samples& samples, Ends ends, const Precision& precision, int rounds);

}  // namespace pfx::bc7
