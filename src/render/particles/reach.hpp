// Boxes around what is drawn, in world space. No GL.
#pragma once

#include <glm/geometric.hpp>

#include "assets/model/model.hpp"
#include "render/area.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

inline Bounds3 bounds_of(const Meshes& meshes) {
  Bounds3 box;
  for (const Mesh& mesh : meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      box.add(vertex.position);
    }
  }
  return box;
}

/// How far a particle reaches from its position, over its longer side.
inline float reach_of(const Emitter& emitter) {
  if (emitter.liquid) {
    return 10;  // as far as it shapes the surface, through its neighbours
  }
  return emitter.mesh ? farthest_vertex(*emitter.mesh->model->rest, emitter.pivot) *
                            emitter.largest_mesh_scale() * (emitter.animation ? 2.0F : 1)
                      : static_cast<float>(glm::length(glm::abs(emitter.pivot - 0.5) + 0.5));
}

inline glm::vec2 stretched_size(const Emitter& emitter, const Particles& particles, size_t i) {
  glm::vec2 size = particles.size[i];
  if (emitter.billboard == Billboard::velocity && !emitter.liquid) {
    size.y += static_cast<float>(emitter.stretch) * glm::length(particles.velocity[i]);
  }
  return size;
}

/// `reach` is from reach_of().
inline Bounds3 particle_bounds(const Emitter& emitter, const Particles& particles, size_t i,
                               float reach) {
  const glm::vec2 size = stretched_size(emitter, particles, i) * reach;
  const float radius = std::max(size.x, size.y);
  return {particles.position[i] - radius, particles.position[i] + radius};
}

inline Bounds3 ribbon_bounds(const Particles& particles, const Ribbon& ribbon) {
  Bounds3 box;
  for (const TrailPoint& point :
       std::span(particles.trail_points).subspan(ribbon.first, ribbon.count)) {
    box.add({point.position - point.width, point.position + point.width});
  }
  return box;
}

}  // namespace pfx
