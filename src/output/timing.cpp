#include "output/timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pfx {

int frame_step(const SequenceInfo& info) {
  if (info.frames.size() < 2) {
    return 1;
  }
  const int step = info.frames[1] - info.frames[0];
  const auto uneven = [&](int a, int b) { return b - a != step; };
  return std::ranges::adjacent_find(info.frames, uneven) == info.frames.end() ? step : 1;
}

double playback_fps(const SequenceInfo& info) {
  return info.fps / frame_step(info);
}

int64_t frame_ticks(size_t index, double fps, int ticks_per_second) {
  const auto start = [&](size_t frame) {
    return std::llround(static_cast<double>(frame) * ticks_per_second / fps);
  };
  return start(index + 1) - start(index);
}

Fraction to_fraction(double value, int64_t limit) {
  const auto largest = static_cast<double>(limit);
  if (value <= 1 / largest || value >= largest) {
    return value < 1 ? Fraction{1, limit} : Fraction{limit, 1};
  }
  // The convergents of the continued fraction, until one is exact or too large.
  Fraction before{0, 1};
  Fraction best{1, 0};
  for (double rest = value; rest <= largest;) {
    const double whole = std::floor(rest + 1e-9);
    const auto term = static_cast<int64_t>(whole);
    const Fraction next{term * best.numerator + before.numerator,
                        term * best.denominator + before.denominator};
    if (std::max(next.numerator, next.denominator) > limit) {
      break;
    }
    before = std::exchange(best, next);
    rest = 1 / std::max(rest - whole, 1e-12);
  }
  return best;
}

}  // namespace pfx
