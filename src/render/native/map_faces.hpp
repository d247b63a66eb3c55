// Draws the solids of a shadow map's face, and makes its texels.
#pragma once

#include "render/native/raster.hpp"
#include "render/native/triangles.hpp"

namespace pfx {

/// As shaders/distance.frag.glsl does. `distances` are those of the three vertices.
void draw_nearest(std::span<const Triangle> triangles, const glm::vec3& distances,
                  bool is_orthographic, Raster& raster, const Rect& area);

/// What was drawn for a face, `fineness` times as large as it is stored.
struct DrawnFace {
  const Raster* solids;
  const Raster* translucent;  ///< may be null
  int fineness;
};

/// Makes an area of a face whose top left texel would be at `corner` in the map. It writes whole
/// vectors, and the last of a row may start at the width of one from the face's right edge.
void store_face(const DrawnFace& face, const Rect& area, Size corner, Raster& map);

}  // namespace pfx
