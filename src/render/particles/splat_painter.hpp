// Sprites for native code to draw, in place of GL.
#pragma once

#include "render/particles/batch.hpp"

namespace pfx {

/// Leaves the batch waiting on the stage's target, and returns whether any of it shows. Nothing if
/// only GL can draw it.
std::optional<bool> draw_as_splats(const DrawBatch& batch, const Stage& stage);

}  // namespace pfx
