// Gas between two of its frames.
#pragma once

#include <span>

#include "gas/frame.hpp"
#include "world/transform.hpp"

namespace pfx {

struct PlacedGas {
  std::shared_ptr<const GasFrame> gas;
  Transform grid;  ///< from its cells
};

struct TweenPart {
  PlacedGas from;
  float seconds;  ///< for which it flows on, or back
  float weight;
};

/// The sum of the parts, each carried along its velocity, in the cells of the first that has gas.
/// Nothing if none has any, or if they lie so far apart that it would take over `most_cells`.
std::optional<PlacedGas> tween(std::span<const TweenPart> parts, double most_cells, int jobs);

}  // namespace pfx
