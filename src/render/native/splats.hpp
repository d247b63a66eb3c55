// Sprites that face the view and fade out at their edges.
#pragma once

#include <optional>

#include "render/native/packed_texels.hpp"
#include "render/native/raster.hpp"

namespace pfx {

/// A sprite in pixels. Its box runs from -1 to 1 along each of its axes.
struct Splat {
  glm::vec2 center;
  glm::vec2 reach;    ///< half the extent of what shows
  glm::vec2 across;   ///< how far a step of a pixel goes along the box's first axis
  glm::vec2 down;     ///< and along its second
  glm::vec4 color;    ///< premultiplied
  glm::vec4 region;   ///< the box's centre and half extent, in texels from the first one's centre
  float rim;          ///< in the box, nothing shows farther than this from its centre
  float distance;     ///< from the camera
  int32_t next_cell;  ///< in texels, for a cross-fade
  float next_share;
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
  [[nodiscard]] int32_t texels_to(const glm::vec2& step) const {
    const Size size = atlas != nullptr ? atlas->size() : Size(0);
    const Size texels = glm::round(step * glm::vec2(size));
    return texels.y * size.x + texels.x;
  }
};

/// A raster of six channels also gets each mark's strength, and that times its distance.
void paint_splats(const Brush& brush, std::span<const Splat> splats, Raster& raster,
                  const Rect& part);

}  // namespace pfx
