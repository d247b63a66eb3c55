// From trail points to the triangle strip that shaders/ribbon.vert.glsl draws. No GL.
#pragma once

#include "render/particles/batch.hpp"

namespace pfx {

struct RibbonVertex {
  glm::vec3 position;  ///< in view space
  float intensity;
  glm::vec4 color;
  glm::vec4 region;  ///< of the atlas
  float u;
  float from_middle;  ///< in pixels
  float half_width;   ///< in pixels
  float from_head;    ///< along the ribbon, in the half widths over which it fades in
  glm::vec3 spine;
  float radius;
  glm::vec2 tangent;  ///< towards the tail, across the view
  glm::vec3 next_position;
};

/// Any number of ribbons, joined by triangles with no area.
struct RibbonStrip {
  std::vector<RibbonVertex> vertices;
  Bounds2 pixels;
  /// For each segment that is drawn: its first trail point, and the first of its four vertices.
  std::vector<std::pair<const TrailPoint*, uint32_t>> segments;
};

/// `next` is the same ribbon's points one frame later; empty if it is gone or not needed.
void add_ribbon(std::span<const TrailPoint> points, std::span<const TrailPoint> next,
                const Material& material, const Stage& stage, RibbonStrip& strip);

}  // namespace pfx
