// What changes the velocity of a cell, besides the flow, its own heat and weight, the sources and
// the pressure.
#pragma once

#include <optional>

#include "gas/reaction.hpp"

namespace pfx {

/// Those of one step.
class GasPushes {
 public:
  /// `time` is that of the step's end.
  GasPushes(const GasSettings& settings, const GasInput& input, const TileSet& tiles,
            const Reaction& reaction, double time);

  void push(GasGrid& grid, int tile) const;
  /// What becomes of the air outside the tiles.
  [[nodiscard]] glm::vec3 blown(const glm::vec3& velocity) const {
    return velocity + (input_.weather.wind - velocity) * wind_taken_;
  }

 private:
  /// Disturbance and shredding.
  void roughen(GasGrid& grid, int tile) const;
  /// The bound.
  void hold_in(GasGrid& grid, int tile) const;

  const GasSettings& settings_;
  const GasInput& input_;
  const Reaction& reaction_;
  glm::vec3 axes_;
  float wind_taken_;
  float drag_taken_;
  std::optional<GasNoise> jolts_;
  std::optional<CellNoise> shreds_;
  glm::ivec3 points_{0};  ///< in each tile, at which the scene's forces are known
  std::vector<glm::vec3> felt_;
};

}  // namespace pfx
