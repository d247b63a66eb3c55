// Structure finer than the grid: noise, carried by the flow, that moves the point which is read.
// There are two sets of it, each of which starts afresh while the other shows. They take turns only
// as fast as the flow deforms them, so gas that is at rest, or drifts as a whole, keeps its shape.
#pragma once

#include "gas/cells.hpp"
#include "gas/lattice.hpp"
#include "gas/noise.hpp"

namespace pfx {

/// Of the two sets. Their squares add up to 1, so that the noise does not pulse, and they pass
/// through 0, so that it does not halt there.
glm::vec2 shift_weights(float phase);

struct GasDetail {
  /// In features a cell.
  static constexpr float kFrequency = 0.5F;

  /// The frame must have shifts. `amount` is the scene's `detail`.
  GasDetail(const GasFrame& frame, float amount, int jobs);

  /// For a row of the frame's cells, a multiple of eight long: how far from each the gas is read.
  /// Between cells that is interpolated. The fourth number is a wider noise, for wisps.
  void offsets(const glm::ivec3& start, std::span<glm::vec4> row) const;

  std::array<Lattice<glm::vec4>, 2> shifts;
  glm::vec2 weights{0};  ///< of the two sets
  float reach;           ///< in cells
  GasNoise noise{0};
};

/// The frame with the detail put into its cells, which are half as wide.
GasFrame with_detail(const GasFrame& frame, float amount, int jobs);

/// The same gas in cells that are so many times as fine, but for its matter and colour.
void count_finer(GasFrame& frame, int times);

}  // namespace pfx
