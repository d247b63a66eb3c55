// Hands sprites, ribbons and meshes to native code as triangles. It does what their vertex shaders
// do.
#pragma once

#include "render/particles/batch.hpp"
#include "render/particles/ribbons.hpp"

namespace pfx {

/// More are drawn in several goes, so that they need not all be in memory.
constexpr size_t kMostFacets = size_t{1} << 18;

/// The corners of a draw, in view space and on the screen.
class FacetMesh {
 public:
  FacetMesh(std::shared_ptr<const FacetBrush> brush, const Stage& stage);

  /// `detail` may be null. The corner's place in the next frame's view counts only for motion.
  void add_corner(FacetCorner corner, const ParticleDetail* detail, const glm::vec3& next);
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(points_.size()); }

  void add_triangle(const std::array<uint32_t, 3>& corners, Winding shown = Winding::any,
                    bool is_see_through = false);
  /// Draws the triangles that were added since the last time. Returns whether any shows.
  bool paint(Target& target);

  /// The `first_light` of a particle, after adding its light or its axes.
  uint32_t add_ball(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up,
                    const Clearness* clearness);
  uint32_t add_clearness(const Clearness& clearness);

 private:
  std::shared_ptr<const FacetBrush> brush_;
  TriangleProjector projector_;
  glm::mat4 projection_;
  glm::mat4 next_projection_;
  std::shared_ptr<FacetCorners> corners_ = std::make_shared<FacetCorners>();
  std::vector<ProjectedPoint> points_;
  Facets facets_;
};

/// Whether any sprite shows.
bool draw_sprite_facets(const DrawBatch& batch, const Stage& stage,
                        const std::shared_ptr<const FacetBrush>& brush);

FacetMesh ribbon_facets(const RibbonStrip& strip, const Stage& stage,
                        const std::shared_ptr<const FacetBrush>& brush);

}  // namespace pfx
