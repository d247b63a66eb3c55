// Sprites for native code to draw, in place of GL.
#pragma once

#include "render/particles/batch.hpp"

namespace pfx {

/// They must face the view and fade out, and not be lit. Returns whether any shows.
bool draw_as_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush);

}  // namespace pfx
