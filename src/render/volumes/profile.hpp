// How a pixel's gas is spread along its ray, for what is drawn within it. See shaders/gas.glsl.
#pragma once

#include "render/volumes/develop.hpp"

namespace pfx {

/// Eight knots, between which all changes evenly. The first two vectors are their distances. The
/// next two hold the share of the optical depth that lies before each, and that of the red light;
/// the last two those of the green and the blue. A float holds two shares, in 12 bits each.
using GasProfile = std::array<glm::vec4, 6>;

/// The knots go where they are most needed, so a gap between clouds stays a gap.
GasProfile profile_of(std::span<const RaySums> sums, std::span<const LightSoFar> lights, int lane);

}  // namespace pfx
