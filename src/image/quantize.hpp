#pragma once

#include "image/image.hpp"

namespace pfx {

struct IndexedImage {
  std::vector<Rgba8> palette;
  std::vector<uint8_t> indices;  ///< one a pixel
};

/// Chooses at most `max_colors` (2 to 256) colours for a picture, and ignores alpha. A picture
/// that has no more is kept exactly, and a flat background always is. The rest gets an ordered
/// dither, which unlike error diffusion does not crawl from frame to frame.
IndexedImage quantize(const Image8& image, int max_colors);

}  // namespace pfx
