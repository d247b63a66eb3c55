// How much of each thing is in view in each frame. It needs no GL.
#pragma once

#include "golden/timeline.hpp"
#include "pipeline/take.hpp"

namespace pfx {

struct ThingSeen {
  const Thing* thing;
  std::vector<double> weights;  ///< for each frame, its area times its alpha
  Presence presence;
};

/// Of those that are in view at all. It runs the whole simulation, and expects the take's selected
/// frames, so that their gas need not be solved again.
std::vector<ThingSeen> count_things(const Take& take);

}  // namespace pfx
