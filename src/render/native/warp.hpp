#pragma once

#include "render/native/raster.hpp"

namespace pfx {

/// As shaders/warp.frag.glsl does, for a picture that does not wrap round. It may write up to a
/// vector's pixels past the part.
void warp(const Raster& picture, const Raster& shifts, const Rect& part, Raster& warped);

}  // namespace pfx
