// Sprites that face the view and fade out at their edges.
#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint2_sized.hpp>
#include <optional>

#include "render/native/packed_texels.hpp"
#include "render/native/raster.hpp"

namespace pfx {

struct CrossFade {
  glm::i16vec2 next_cell{0};  ///< the step to it, in texels
  float share = 0;
};

/// A sprite in pixels. Its box runs from -1 to 1 along each of its axes.
struct Splat {
  glm::vec2 center;
  float rim;           ///< in the box, nothing shows farther than this from its centre
  float distance;      ///< from the camera
  glm::vec2 across;    ///< how far a step of a pixel goes along the box's first axis
  glm::vec2 down;      ///< and along its second
  glm::vec4 color;     ///< premultiplied
  glm::vec4 region;    ///< the box's centre and half extent, in texels from the first one's centre
  glm::u16vec2 first;  ///< the pixels that may show are from here
  glm::u16vec2 end;    ///< to before here
  CrossFade fade;
};

/// What an emitter's splats share.
struct Brush {
  const PackedTexels* atlas = nullptr;  ///< null for a round profile
  glm::vec4 profile{0};
  const PackedTexels* gradient = nullptr;
  bool crossfades = false;
  bool covers = false;                ///< or else it adds light
  const Raster* distances = nullptr;  ///< to the nearest object
  float hardness = 0;

  /// From a step in the atlas's coordinates.
  [[nodiscard]] CrossFade fade(const glm::vec2& step, float share) const {
    const Size size = atlas != nullptr ? atlas->size() : Size(0);
    return {glm::round(step * glm::vec2(size)), share};
  }
};

/// A raster of six channels also gets each mark's strength, and that times its distance.
void paint_splats(const Brush& brush, std::span<const Splat> splats, Raster& raster,
                  const Rect& part);

}  // namespace pfx
