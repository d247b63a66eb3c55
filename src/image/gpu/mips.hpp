#pragma once

#include <functional>

#include "image/planes.hpp"

namespace pfx {

/// Calls `visit` with the image, and then with up to `count - 1` more, each half the size of the
/// last. A texel is the mean of the light that it stands for, so straight colours count by their
/// alpha.
void for_each_mip(const Image8& image, int count, bool is_srgb, AlphaUse alpha,
                  const std::function<void(const Image8&)>& visit);

}  // namespace pfx
