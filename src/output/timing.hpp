// A frame rate, in the units that file formats offer.
#pragma once

#include <cstdint>

#include "output/sink.hpp"

namespace pfx {

/// When the selected frames of a sequence play. An even selection keeps the effect's speed.
class Playback {
 public:
  Playback(double fps, size_t count);
  explicit Playback(const SequenceInfo& info);

  [[nodiscard]] double fps() const { return fps_; }
  [[nodiscard]] size_t count() const { return starts_.size() - 1; }
  /// Whether every frame lasts 1 / fps.
  [[nodiscard]] bool is_even() const { return is_even_; }

  // In 1 / fps. `index` counts the selected frames from 0; start(count()) is the end.
  [[nodiscard]] double start(size_t index) const { return starts_[index]; }
  [[nodiscard]] double length(size_t index) const { return starts_[index + 1] - starts_[index]; }

  /// How long a frame lasts in whole ticks, with the rounding spread so that it never adds up:
  /// 17, 16, 17 ms at 60 fps.
  [[nodiscard]] int64_t ticks(size_t index, int ticks_per_second) const;

 private:
  double fps_;
  std::vector<double> starts_;
  bool is_even_ = true;
};

/// The time from a selected frame to the next one, over that to the next of the effect's own.
double step_after(const SequenceInfo& info, size_t index);

struct Fraction {
  int64_t numerator;
  int64_t denominator;
};

/// A close fraction to a positive value, with both terms from 1 to `limit`.
Fraction to_fraction(double value, int64_t limit);

}  // namespace pfx
