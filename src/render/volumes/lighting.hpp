#pragma once

#include "render/volumes/medium.hpp"

namespace pfx {

/// Sets the shade to the linear light that the smoke gives back: that of these lights, less its own
/// shadows, and that of its fire.
void light_smoke(Medium& medium, const std::vector<LightPose>& lights);

/// Adds what stands in for a scene's lights if it has none: a sun from the upper left, and a sky.
void add_daylight(std::vector<LightPose>& lights);

}  // namespace pfx
