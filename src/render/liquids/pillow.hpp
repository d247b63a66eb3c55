#pragma once

#include "render/liquids/surface.hpp"

namespace pfx {

/// Gives a flat liquid the normals and the thickness of a cushion with its outline. `particle` is a
/// particle's width in samples.
void inflate(LiquidSurface& surface, float particle);

}  // namespace pfx
