// Bloom: the light above a threshold goes down a pyramid of halved images and back up. A weighted
// sum of the levels gives a bright core with a long soft tail, for a cost that no radius changes.
#pragma once

#include "render/area.hpp"

namespace pfx {

/// One blur from an image to another. Image 0 is the bright light at half size, image 1 the result
/// at that size, and each further one is half as large.
struct BloomStep {
  size_t from;
  size_t to;
  Rect area;
  float scale;  ///< texels of `from` for each of `to`
  float weight = 1;
  float kept = 0;  ///< the weight of what `to` already holds
};

struct BloomPlan {
  std::vector<Size> images;
  std::vector<BloomStep> steps;
};

/// For a frame whose bright light is within an area of image 0. `radius` is in the frame's pixels.
BloomPlan plan_bloom(Size frame, double radius, const Rect& bright);

}  // namespace pfx
