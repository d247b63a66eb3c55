#pragma once

#include "image/alpha.hpp"

namespace pfx {

/// Lays an exported picture over black, for a format that has no alpha.
void lay_over_black(Image8& image, AlphaMode alpha, ColorSpace target_space);

}  // namespace pfx
