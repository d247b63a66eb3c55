#include "output/timing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace pfx {

namespace {

/// N if every N-th frame is selected, or else 1.
int frame_step(const SequenceInfo& info) {
  if (info.frames.size() < 2) {
    return 1;
  }
  const int step = info.frames[1] - info.frames[0];
  const auto uneven = [&](int a, int b) { return b - a != step; };
  return std::ranges::adjacent_find(info.frames, uneven) == info.frames.end() ? step : 1;
}

/// Of a selected frame of a sequence with a time curve, in the effect's mean frames.
double selected_length(const SequenceInfo& info, size_t index, int step) {
  const int frame = info.frames[index];
  return index + 1 < info.frames.size() ? info.starts[frame + step] - info.starts[frame]
                                        : (info.starts[frame + 1] - info.starts[frame]) * step;
}

}  // namespace

Playback::Playback(double fps, size_t count) : fps_(fps), starts_(count + 1) {
  std::iota(starts_.begin(), starts_.end(), 0.0);
}

Playback::Playback(const SequenceInfo& info) : Playback(info.fps, info.frames.size()) {
  const int step = frame_step(info);
  fps_ /= step;
  for (size_t i = 0; i < count() && !info.starts.empty(); ++i) {
    starts_[i + 1] = starts_[i] + selected_length(info, i, step) / step;
    is_even_ = is_even_ && length(i) == 1;
  }
}

int64_t Playback::ticks(size_t index, int ticks_per_second) const {
  const auto tick = [&](size_t i) { return std::llround(starts_[i] * ticks_per_second / fps_); };
  return tick(index + 1) - tick(index);
}

double step_after(const SequenceInfo& info, size_t index) {
  const int step = frame_step(info);
  const int frame = info.frames[index];
  return info.starts.empty()
             ? step
             : selected_length(info, index, step) / (info.starts[frame + 1] - info.starts[frame]);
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
