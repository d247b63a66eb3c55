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
  glm::vec3 tangent;  ///< towards the tail; across the view, if the ribbon faces that
  glm::vec3 next_position;
};

/// Any number of ribbons, joined by triangles with no area.
struct RibbonStrip {
  std::vector<RibbonVertex> vertices;
  std::vector<ParticleDetail> details;  ///< one a vertex, if the material is detailed
  Bounds2 pixels;
  /// For each segment that is drawn: its first trail point, and the first of its four vertices.
  std::vector<std::pair<const TrailPoint*, uint32_t>> segments;
};

/// One of an emitter's ribbons, or none.
struct RibbonRef {
  const Particles* particles = nullptr;
  Ribbon ribbon{};
};

/// `next` is the same ribbon one frame later; none if it is gone or not needed.
void add_ribbon(const RibbonRef& now, const RibbonRef& next, const Material& material,
                const Stage& stage, RibbonStrip& strip);

}  // namespace pfx
