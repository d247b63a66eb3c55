#pragma once

#include <optional>
#include <vector>

#include "image/alpha.hpp"

namespace pfx {

struct PixelArt {
  std::vector<Rgba8> palette;       ///< every colour becomes one of these; empty keeps them all
  float dither = 0;                 ///< strength of an ordered 4x4 dither, 0 to 1
  std::optional<float> hard_alpha;  ///< alpha becomes 1 from this value up, and 0 below
};

/// Applies the look to the frame's integer colour planes, which were exported in mode `alpha`.
/// The dither is fixed to the pixel grid, so a still picture does not crawl.
void apply_pixel_art(Frame& frame, const PixelArt& look, AlphaMode alpha);

}  // namespace pfx
