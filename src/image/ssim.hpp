#pragma once

#include "image/image.hpp"

namespace pfx {

/// The structural similarity of two images of one size, averaged over every pixel and all four
/// channels: 1 if they are equal. The window is the usual Gaussian (11x11, sigma 1.5), cut off and
/// scaled back to a weight of 1 at the edges.
double mean_ssim(const Image8& a, const Image8& b);

}  // namespace pfx
