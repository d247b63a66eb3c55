// Closing a loop. A gas is chaotic, so it is steered, over the period, into the very states that
// led up to the period's start.
#pragma once

#include <memory>

#include "gas/cells.hpp"
#include "gas/frame.hpp"
#include "gas/noise.hpp"

namespace pfx {

/// The state that a tick is to end nearer to, as the steering goes from one share of its way to
/// another. At 1 they are the same.
struct GasGoal {
  std::shared_ptr<const GasFrame> coarse;  ///< with the velocity of all its tiles
  std::shared_ptr<const GasFrame> fine;    ///< if there is such a grid
  float from = 0;
  float to = 0;

  /// The share of the difference in flow and detail that is taken.
  [[nodiscard]] float flow_share() const;
  /// Round its gas, tile by tile.
  [[nodiscard]] std::vector<CellBox> boxes(const TileCut& cut) const;
};

/// Fuel that it gains has this much charge for each unit.
void steer_gas(GasGrid& grid, const GasGoal& goal, float swelling, const GasNoise& noise, int jobs);
void steer_gas(FineGrid& grid, const GasGoal& goal, const GasNoise& noise, int jobs);

}  // namespace pfx
