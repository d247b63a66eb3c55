// Burning gas swells, and keeps its values as it does, so rich fuel makes more fuel. A coarse grid
// thins fuel with air, and noise heaps it up, and either would change a blast's size many times
// over. So the fuel is also followed as if it never mixed. That says how much it grows in all, and
// the grid says only where.
#pragma once

#include "gas/reaction.hpp"

namespace pfx {

/// What burning did to all cells, each sum weighted as its name says.
struct BurnSums {
  double charge = 0;     ///< that is left
  double burnt = 0;      ///< charge, which is the volume that it should make
  double made = 0;       ///< the volume, with the noise
  glm::dvec3 growth{0};  ///< of smoke, fuel and charge, as the grid has them

  BurnSums& operator+=(const BurnSums& other);
};

/// Fuel that has not mixed: its charge, its amount, the smoke in it, and how far this may be
/// trusted, which is little for a fast jet.
using RichFuel = glm::dvec4;

/// What sources have added.
struct GivenFuel {
  double charge = 0;
  RichFuel moments{0};  ///< times that charge
  double refilled = 0;  ///< of the charge, what went into gas that has smoke already

  GivenFuel& operator+=(const GivenFuel& other) {
    charge += other.charge;
    moments += other.moments;
    refilled += other.refilled;
    return *this;
  }
};

class Swelling {
 public:
  /// What makes the grid's gas grow as it should.
  struct Correction {
    float expansion_gain = 1;
    glm::vec4 added{0};  ///< to GasCell::load(), for each unit of charge
  };

  /// Call it once all tiles have burnt.
  Correction settle(const BurnSums& sums, const Reaction& reaction);
  void add(const GivenFuel& given);

  [[nodiscard]] const RichFuel& rich() const { return rich_; }

 private:
  RichFuel rich_{0};
  double charge_ = 0;  ///< of all cells
};

}  // namespace pfx
