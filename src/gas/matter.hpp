// The loops over the gas of one tile, in the order in which a step runs them.
#pragma once

#include "gas/swelling.hpp"

namespace pfx {

/// Interpolation gains or loses a little of each part of GasCell::load(). That is given back, or
/// taken, where the step changed the most.
struct GasBalance {
  glm::dvec4 missing{0};
  glm::dvec4 blame{0};

  GasBalance& operator+=(const GasBalance& other) {
    missing += other.missing;
    blame += other.blame;
    return *this;
  }
};

struct MatterStep {
  const GasGrid& before;
  GasGrid& grid;  ///< `before`, carried
  const Reaction& reaction;
  const CellNoise* turbulence;  ///< null if there is none
  GasGuide* guides;             ///< for each cell, or null
};

/// Changes of velocity at points of a tile, which are `spacing` cells apart from its corner on.
struct TilePushes {
  const glm::vec3* points;
  glm::ivec3 count;
  int spacing;
};

struct MatterKernels {
  /// Also clears the gas that has left the room.
  GasBalance (*weigh)(const MatterStep&, int tile);
  /// Settles the balance of all tiles. Then burns, cools and thins the gas, and sets its expansion.
  BurnSums (*burn)(const MatterStep&, int tile, const GasBalance&);
  void (*correct)(const MatterStep&, int tile, const Swelling::Correction&);
  /// Buoyancy, weight and the turbulence of hot gas.
  void (*lift)(const MatterStep&, int tile, const glm::vec3& up);
  /// Sets each open cell's velocity to so much of itself, plus `added`, plus `more` if that is not
  /// null.
  void (*blow)(GasGrid&, int tile, float kept, const glm::vec3& added, const TilePushes* more);
  /// Finds the box round the thick gas, and tells the guides, if any, where there is gas.
  void (*survey)(GasGrid&, int tile, GasGuide* guides);
};

const MatterKernels& matter_kernels();

}  // namespace pfx
