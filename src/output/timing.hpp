// A frame rate, in the units that file formats offer.
#pragma once

#include <cstdint>

#include "output/sink.hpp"

namespace pfx {

/// N if every N-th frame is selected, or else 1.
int frame_step(const SequenceInfo& info);

/// The rate at which the selected frames play. An even selection keeps the effect's speed.
double playback_fps(const SequenceInfo& info);

/// How long a frame lasts in whole ticks, with the rounding spread so that it never adds up:
/// 17, 16, 17 ms at 60 fps. `index` counts from 0.
int64_t frame_ticks(size_t index, double fps, int ticks_per_second);

struct Fraction {
  int64_t numerator;
  int64_t denominator;
};

/// A close fraction to a positive value, with both terms from 1 to `limit`.
Fraction to_fraction(double value, int64_t limit);

}  // namespace pfx
