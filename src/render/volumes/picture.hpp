// Casts a ray through each pixel, and adds up what it meets in all the media.
#pragma once

#include "image/color.hpp"
#include "render/view.hpp"
#include "render/volumes/medium.hpp"

namespace pfx {

struct PictureRequest {
  enum class Content {
    color,    ///< premultiplied, in `space`
    smoke,    ///< the same, without the light of the fire
    vectors,  ///< the mean shade, and how much is there
    places    ///< the same, with the mean place in view space added
  };

  Content content = Content::color;
  ColorSpace space = ColorSpace::srgb;
  bool wants_profiles = false;
  int jobs = 1;
};

/// The pixels of an area, row by row.
struct GasPicture {
  Rect area;
  std::vector<glm::vec4> pixels;
  /// The coverage, the mean distance, and how thick smoke and flame are together, from 0 to 1.
  std::vector<glm::vec4> reach;
  /// For what lies within the gas: the eight distances by which 0 to 7 sevenths of its optical
  /// depth have gone by, and then the same for its light. Each array holds four of them.
  std::array<std::vector<glm::vec4>, 4> profiles;
};

/// The pixels in which any of them may show.
Rect area_of(std::span<const Medium* const> media, const View& view);

/// `solids` has the distance to the nearest object for each pixel of the area, in red; or is empty.
GasPicture picture_of(std::span<const Medium* const> media, const View& view, const Rect& area,
                      const std::vector<RgbaF>& solids, const PictureRequest& request);

}  // namespace pfx
