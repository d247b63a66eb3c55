#include "render/particles/facet_painter.hpp"

#include "base/os/per_thread.hpp"
#include "render/particles/sprites.hpp"

namespace pfx {

FacetMesh::FacetMesh(std::shared_ptr<const FacetBrush> brush, const Stage& stage)
    : brush_(std::move(brush)),
      projector_(*stage.view),
      projection_(stage.view->projection()),
      next_projection_(stage.next != nullptr ? stage.next->view.projection() : projection_) {}

void FacetMesh::add_corner(FacetCorner corner, const ParticleDetail* detail,
                           const glm::vec3& next) {
  if (detail != nullptr) {
    corner.scroll = detail->scroll;
    corner.fade = brush_->fade(detail->next_cell, detail->next_share);
    if (brush_->dissolve) {
      // `local` runs over only the part of a sprite that is drawn.
      const glm::vec2 middle(detail->box);
      const glm::vec2 on_whole =
          middle + glm::vec2(detail->box.z, detail->box.w) * (corner.local * 2.0F - 1.0F);
      const glm::vec2 way =
          brush_->primitive == Primitive::sprite ? on_whole - corner.local : glm::vec2(0);
      corners_->cuts.push_back(detail->dissolve + glm::vec3(0, way));
    }
  }
  if (brush_->plane == FacetPlane::motion) {
    const auto clipped = [](const glm::vec4& clip) { return glm::vec3(clip.x, clip.y, clip.w); };
    corners_->now.push_back(clipped(projection_ * glm::vec4(corner.position, 1)));
    corners_->next.push_back(clipped(next_projection_ * glm::vec4(next, 1)));
  }
  corners_->list.push_back(corner);
  points_.push_back(projector_.project(corner.position));
}

void FacetMesh::add_triangle(const std::array<uint32_t, 3>& corners, Winding shown,
                             bool is_see_through) {
  projector_.add(points_[corners[0]], points_[corners[1]], points_[corners[2]], shown,
                 facets_.triangles);
  facets_.sources.resize(facets_.triangles.size(), {corners, is_see_through});
}

bool FacetMesh::paint(Target& target) {
  Bounds2 bounds;
  for (const Triangle& triangle : facets_.triangles) {
    std::ranges::for_each(triangle.corners, [&](const glm::vec2& corner) { bounds.add(corner); });
  }
  facets_.corners = corners_;
  target.paint(
      overlap(covered_area(bounds, target.size()), brush_->limit),
      [brush = brush_, facets = std::exchange(facets_, {})](Raster& raster, const Rect& part) {
        paint_facets(*brush, facets, raster, part);
      });
  return !bounds.empty();
}

uint32_t FacetMesh::add_ball(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up,
                             const Clearness* clearness) {
  const FacetBrush& brush = *brush_;
  const float radius = std::min(glm::length(right), glm::length(up)) / 2;
  const glm::mat3 axes =
      shading::ball_axes(right, up, brush.is_orthographic ? glm::vec3(0, 0, 1) : -centre);
  const size_t first = facets_.balls.size();
  if (brush.plane == FacetPlane::normal) {
    facets_.balls.emplace_back(axes[0], axes[1], axes[2], glm::vec3(0));
    return static_cast<uint32_t>(first);
  }
  facets_.balls.emplace_back(glm::vec3(0), glm::vec3(0), glm::vec3(0), brush.ambient);
  for (size_t i = 0; i < brush.lights.size(); ++i) {
    const glm::mat4x3 light = shading::one_light_on_ball(brush.lights[i], centre, radius, axes) *
                              (i < brush.dimmed ? (*clearness)[i] : 1);
    facets_.balls[first] += light;
    if (i < brush.maps.size()) {
      facets_.balls.push_back(light);
    }
  }
  return static_cast<uint32_t>(first);
}

uint32_t FacetMesh::add_clearness(const Clearness& clearness) {
  facets_.clearness.insert(facets_.clearness.end(), clearness.begin(), clearness.end());
  return static_cast<uint32_t>(facets_.clearness.size() - clearness.size());
}

bool draw_sprite_facets(const DrawBatch& batch, const Stage& stage,
                        const std::shared_ptr<const FacetBrush>& brush) {
  auto& list = os::per_thread<SpriteList>();
  build_sprites(batch, stage, list);
  FacetMesh mesh(brush, stage);
  const Billboard billboard = batch.material.emitter().billboard;
  const float roundness =
      billboard == Billboard::plane || billboard == Billboard::horizontal ? 0 : 1;
  for (size_t i = 0; i < list.instances.size(); ++i) {
    const SpriteInstance& sprite = list.instances[i];
    const ParticleDetail* detail = list.details.empty() ? nullptr : &list.details[i];
    const glm::vec4 box = detail != nullptr ? detail->box : glm::vec4(0.5F);
    FacetCorner corner{
        .color = shading::particle_color(sprite.color, sprite.intensity, brush->is_linear),
        .region = sprite.region};
    if (brush->is_lit || brush->plane == FacetPlane::normal) {
      const glm::vec3 right = sprite.right / box.z;
      const glm::vec3 down = sprite.down / box.w;
      corner.first_light =
          mesh.add_ball(sprite.center + right * (0.5F - box.x) + down * (0.5F - box.y), right,
                        -down, list.clearness.empty() ? nullptr : &list.clearness[i]);
    }
    const SpriteQuad next = list.next_quads.empty() ? SpriteQuad{} : list.next_quads[i];
    const uint32_t first = mesh.size();
    for (const glm::vec2 side : std::array<glm::vec2, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}) {
      corner.position = sprite.center + sprite.right * side.x + sprite.down * side.y;
      corner.local = (side + 1.0F) / 2.0F;
      const glm::vec2 on_ball = (glm::vec2(box) + glm::vec2(box.z, box.w) * side) * 2.0F - 1.0F;
      corner.detail = glm::vec3(on_ball.x, -on_ball.y, 0) * roundness;
      mesh.add_corner(corner, detail, next.center + next.right * side.x + next.down * side.y);
    }
    mesh.add_triangle({first, first + 1, first + 2});
    mesh.add_triangle({first + 2, first + 1, first + 3});
  }
  return mesh.paint(*stage.target);
}

FacetMesh ribbon_facets(const RibbonStrip& strip, const Stage& stage,
                        const std::shared_ptr<const FacetBrush>& brush) {
  FacetMesh mesh(brush, stage);
  for (size_t i = 0; i < strip.vertices.size(); ++i) {
    const RibbonVertex& vertex = strip.vertices[i];
    mesh.add_corner({vertex.position,
                     {vertex.u, 0.5F},
                     shading::particle_color(vertex.color, vertex.intensity, brush->is_linear),
                     {vertex.from_middle, vertex.half_width, vertex.from_head},
                     vertex.region},
                    strip.details.empty() ? nullptr : &strip.details[i], vertex.next_position);
  }
  return mesh;
}

}  // namespace pfx
