// What an imported scene has besides its emitters: a flat stage, a camera, and a fitting length.
#pragma once

#include "importers/syntax/value.hpp"
#include "scene/scene.hpp"

namespace pfx::importers {

/// Periods are whole tenths of a second, which are whole frames at the default 30 fps.
double round_period(double seconds);

struct LoopWishes {
  double shortest = 0;
  std::vector<double> rates;  ///< a second, of other things that should come round whole
  /// A larger change of a rate is left to the simulation, which says that it makes it.
  double quiet_nudge = 0.01;
};

/// Gives a scene its length as stage() does, and a camera that fits.
void choose_length(Scene& scene, const Value& root, std::optional<double> period,
                   const LoopWishes& wishes = {});

/// Loops with `period`, or with one that suits the emitters if any is endless; otherwise plays to
/// the end. Rates within a hundredth of fitting the loop are made to fit it.
Scene stage(std::vector<Emitter> emitters, const Value& root, std::optional<double> period = {});

}  // namespace pfx::importers
