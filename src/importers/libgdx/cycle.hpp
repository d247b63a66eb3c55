// When and where a libGDX emitter gives birth. It waits for its delay, emits for its duration,
// and begins again if it is continuous.
#pragma once

#include "importers/libgdx/scaled.hpp"
#include "scene/emitter.hpp"

namespace pfx::importers {

struct Cycle {
  Value root;
  double delay = 0;  ///< seconds
  double duration = 0;
  bool continuous = false;
  int fewest = 0;  ///< particles alive while it emits
};

/// Sets the rate, life, cap and shape. Their keys run from 0 to 1 over the duration.
Cycle read_cycle(const Value& root, Emitter& emitter);

/// Puts those keys into seconds, and adds the bursts. Returns the period with which the effect
/// repeats, unless it ends or is steady.
std::optional<double> lay_out_cycles(const std::vector<Cycle>& cycles,
                                     std::vector<Emitter>& emitters);

/// Sets the shape and the position.
void read_spawn_shape(const Value& root, Emitter& emitter);

}  // namespace pfx::importers
