#include "render/particles/ribbon_painter.hpp"

#include <glm/matrix.hpp>
#include <unordered_map>

#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

/// By id.
using RibbonIndex = std::unordered_map<uint64_t, RibbonRef>;

RibbonIndex index_ribbons(const Particles* particles) {
  RibbonIndex index;
  if (particles != nullptr) {
    for (const Ribbon& ribbon : particles->ribbons) {
      index[ribbon.id] = {particles, ribbon};
    }
  }
  return index;
}

void prepare_strip(const RibbonBuffers& buffers, gl::VertexArray& array, const Material& material,
                   const Stage& stage, const Particles& particles) {
  material.use(stage,
               stage.plane_defines()
                   .flag("RIBBON")
                   .flag("SMOOTH_EDGES", material.is_smooth())
                   .flag("FADES_IN", material.fades_in()),
               particles);
  array.attach(buffers.vertices, 0, {4, 4, 4, 4, 4, 3, 3}, gl::Step::vertex);
  if (material.is_detailed(stage)) {
    ParticleDetail::attach(buffers.details, array, gl::Step::vertex);
  }
  if (material.screens(stage, particles) != nullptr) {
    attach_clearness(buffers.clearness, array, gl::Step::vertex);
  }
}

/// Empties the strip, and returns the number of draw calls.
int draw_strip(RibbonStrip& strip, const Material& material, const Stage& stage,
               const Particles& particles) {
  const Rect area = covered_area(strip.pixels, stage.view->size);
  if (const auto brush = material.brush(stage, particles); brush && !area.empty()) {
    FacetMesh mesh = ribbon_facets(strip, stage, brush);
    for (uint32_t last = 2; last < mesh.size(); ++last) {
      mesh.add_triangle({last - 2, last - 1, last});
    }
    mesh.paint(*stage.target);
  } else if (!area.empty()) {
    stage.target->draw_to(area);
    RibbonBuffers buffers;
    buffers.upload(strip, material.screens(stage, particles), *stage.view);
    gl::VertexArray array;
    prepare_strip(buffers, array, material, stage, particles);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(strip.vertices.size()));
  }
  strip = {};
  return area.empty() ? 0 : 1;
}

}  // namespace

void RibbonBuffers::upload(const RibbonStrip& strip, const Screens* screens, const View& view) {
  vertices.upload<RibbonVertex>(strip.vertices);
  details.upload<ParticleDetail>(strip.details);
  if (screens != nullptr) {
    const glm::mat4 to_world = glm::inverse(view.from_world);
    std::vector<Clearness> shares(strip.vertices.size());
    std::ranges::transform(strip.vertices, shares.begin(), [&](const RibbonVertex& vertex) {
      return screens->at(to_world * glm::vec4(vertex.spine, 1), vertex.radius);
    });
    clearness.upload<Clearness>(shares);
  }
}

int draw_ribbons(const Material& material, const Particles& particles, const Particles* next,
                 const Stage& stage) {
  RibbonIndex later = index_ribbons(next);
  std::vector<glm::vec3> heads;
  heads.reserve(particles.ribbons.size());
  for (const Ribbon& ribbon : particles.ribbons) {
    heads.push_back(particles.trail_points[ribbon.first].position);
  }
  const SortSource source{heads, material.emitter().newest_behind};
  const DrawOrder order = back_to_front({&source, 1}, *stage.view);

  int draws = 0;
  RibbonStrip strip;
  for (const uint32_t index : order.indices) {
    const Ribbon& ribbon = particles.ribbons[index];
    add_ribbon({&particles, ribbon}, later[ribbon.id], material, stage, strip);
    if (strip.vertices.size() >= kMostFacets) {
      draws += draw_strip(strip, material, stage, particles);
      stage.target->settle();
    }
  }
  return draws + draw_strip(strip, material, stage, particles);
}

RibbonSegments::RibbonSegments(const DrawBatch& batch, const Stage& stage)
    : first_vertex_(batch.particles.trail_points.size()) {
  RibbonIndex later = index_ribbons(batch.next);
  RibbonStrip strip;
  for (const Ribbon& ribbon : batch.particles.ribbons) {
    add_ribbon({&batch.particles, ribbon}, later[ribbon.id], batch.material, stage, strip);
  }
  for (const auto& [point, vertex] : strip.segments) {
    first_vertex_[point - batch.particles.trail_points.data()] = vertex;
  }
  if (const auto brush = batch.material.brush(stage, batch.particles)) {
    facets_ = ribbon_facets(strip, stage, brush);
  }
  buffers_.upload(strip, batch.material.screens(stage, batch.particles), *stage.view);
  area_ = covered_area(strip.pixels, stage.view->size);
}

int RibbonSegments::draw(const DrawBatch& batch, const Stage& stage) {
  std::vector<uint32_t> corners;
  for (const uint32_t point : batch.indices) {
    if (const uint32_t v = first_vertex_[point]; v != 0) {
      corners.insert(corners.end(), {v, v + 1, v + 2, v + 2, v + 1, v + 3});
    }
  }
  if (corners.empty() || area_.empty()) {
    return 0;
  }
  if (facets_ && !stage.target->is_with_gl()) {
    for (size_t i = 0; i < corners.size(); i += 3) {
      facets_->add_triangle({corners[i], corners[i + 1], corners[i + 2]});
    }
    facets_->paint(*stage.target);
    return 1;
  }
  stage.target->draw_to(area_);
  gl::Buffer indices;
  indices.upload<uint32_t>(corners);
  gl::VertexArray array;
  prepare_strip(buffers_, array, batch.material, stage, batch.particles);
  array.set_indices(indices);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(corners.size()), GL_UNSIGNED_INT, nullptr);
  return 1;
}

}  // namespace pfx
