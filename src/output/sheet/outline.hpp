// A tight convex polygon around what a frame shows, so that an engine fills fewer clear pixels.
#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

#include "image/image.hpp"

namespace pfx {

/// Convex, in a frame's pixels, and clockwise with Y down.
using Polygon = std::vector<glm::dvec2>;

Polygon corners_of(const Rect& rect);

/// The polygon of least area, and at most so many corners, that holds all within `margin` of the
/// points as far as that is in `bounds`. It stays in `bounds`. `corners` is at least 4.
Polygon enclose(std::span<const glm::dvec2> points, double margin, const Rect& bounds, int corners);

}  // namespace pfx
