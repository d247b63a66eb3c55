// The commonest particle texture is a soft round dot. A software driver works out a polynomial in
// half the time that it takes to sample an image, so such a dot is drawn from one.
#pragma once

#include <optional>

#include "scene/values.hpp"

namespace pfx {

/// alpha = c0 q + c1 q^2 + c2 q^3 + c3 q^4, where q = max(1 - r^2, 0) and r is 1 at the dot's rim.
struct RoundProfile {
  glm::vec4 coefficients;
  glm::vec2 radius;  ///< as a share of the image's width and height
};

/// Nothing unless it gives the alpha of every pixel within three quarters of an 8-bit level.
std::optional<RoundProfile> fit_round_profile(const Image16& image);

}  // namespace pfx
