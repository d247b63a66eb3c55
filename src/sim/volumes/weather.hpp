// The scene's forces as the solver takes them. They are worked out by the particles' own kernels,
// so gas and particles feel one and the same wind.
#pragma once

#include "sim/forces/force.hpp"
#include "sim/volumes/box.hpp"

namespace pfx {

class Weather {
 public:
  explicit Weather(const VolumeBox& box);

  /// Sets the input's weather and forces.
  void describe(double time, GasInput& input) const;

 private:
  const VolumeBox* box_;
  std::vector<BoundForce> winds_;
  std::vector<BoundForce> swirls_;
  int spacing_ = 4;
};

}  // namespace pfx
