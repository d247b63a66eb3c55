#pragma once

#include "gas/poisson.hpp"

namespace pfx {

/// Takes the pressure's gradient from each velocity, so that the flow's divergence is the cells'
/// `expansion`. Velocities are at cell centres, and a face has the mean of its two cells'.
/// `pressure` is laid out as `poisson` says, and holds the first guess. The spare grid's memory
/// serves as scratch. Returns the largest component of any velocity.
float project(GasGrid& grid, std::vector<float>& pressure, Poisson& poisson, GasGrid& spare,
              int jobs);

}  // namespace pfx
