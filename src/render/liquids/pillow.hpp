#pragma once

#include "render/liquids/surface.hpp"

namespace pfx {

/// Of its blurs, in particles. Each reaches twice as far.
constexpr std::array<float, 2> kPillowWidths{0.8F, 3};
constexpr float kPillowReach = 2 * (kPillowWidths[0] + kPillowWidths[1]);

/// Gives a flat liquid the normals and the thickness of a cushion with its outline. `particle` is a
/// particle's width in samples.
void inflate(LiquidSurface& surface, float particle);

}  // namespace pfx
