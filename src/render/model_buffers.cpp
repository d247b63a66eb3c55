#include "render/model_buffers.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "base/hash.hpp"
#include "render/particles/reach.hpp"

namespace pfx {

ModelBuffers::ModelBuffers(std::shared_ptr<const Meshes> source)
    : meshes(std::move(source)), bounds(bounds_of(*meshes)) {
  for (const Mesh& mesh : *meshes) {
    Part& part = parts.emplace_back();
    part.vertices.upload<Vertex>(mesh.vertices);
    part.indices.upload<uint32_t>(mesh.indices);
    part.index_count = static_cast<GLsizei>(mesh.indices.size());
  }
}

void ModelBuffers::Part::attach_to(gl::VertexArray& array) const {
  array.attach(vertices, 0, {3, 3, 2, 4}, gl::Step::vertex);
  array.set_indices(indices);
}

std::optional<GLenum> outward_winding(const Meshes& meshes) {
  const Bounds3 bounds = bounds_of(meshes);
  // Seams repeat their vertices, so ends are matched by their place on a fine grid.
  const float step = glm::length(bounds.high - bounds.low) * 1e-5F + 1e-30F;
  const auto edge_hash = [&](const glm::vec3& from, const glm::vec3& to) {
    const std::array<glm::vec3, 2> ends{glm::floor(from / step + 0.5F),
                                        glm::floor(to / step + 0.5F)};
    return hash_values<glm::vec3>(ends);
  };
  // On a closed surface each edge is walked once each way, so these hashes cancel.
  uint64_t unmatched = 0;
  double volume = 0;
  for (const Mesh& mesh : meshes) {
    for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
      const auto corner = [&](size_t i) {
        return mesh.vertices[mesh.indices[first + i % 3]].position;
      };
      for (size_t i = 0; i < 3; ++i) {
        unmatched += edge_hash(corner(i), corner(i + 1)) - edge_hash(corner(i + 1), corner(i));
      }
      volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    }
  }
  const auto is_opaque = [](const Mesh& mesh) { return mesh.opacity == Opacity::opaque; };
  if (unmatched != 0 || !std::ranges::all_of(meshes, is_opaque)) {
    return std::nullopt;
  }
  return volume >= 0 ? kFrontWinding : kBackWinding;
}

void draw_faces(GLsizei index_count, std::optional<GLenum> shown, GLsizei instances) {
  if (shown) {
    glEnable(GL_CULL_FACE);
    glFrontFace(*shown);
  }
  glDrawElementsInstanced(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, nullptr, instances);
  glDisable(GL_CULL_FACE);
}

}  // namespace pfx
