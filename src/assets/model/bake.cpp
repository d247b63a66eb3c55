#include "assets/model/bake.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace pfx {
namespace {

void transform_vertex(Vertex& vertex, const glm::dmat4& matrix) {
  vertex.position = glm::vec3(matrix * glm::dvec4(vertex.position, 1));
  // The cofactors are the inverse transpose times the determinant, and exist when that is 0.
  const glm::dvec3 x(matrix[0]);
  const glm::dvec3 y(matrix[1]);
  const glm::dvec3 z(matrix[2]);
  const glm::dmat3 cofactors(glm::cross(y, z), glm::cross(z, x), glm::cross(x, y));
  const glm::dvec3 normal = cofactors * glm::dvec3(vertex.normal);
  if (const double length = glm::length(normal); length > 0) {
    vertex.normal = glm::vec3(normal / (glm::dot(x, cofactors[0]) < 0 ? -length : length));
  }
}

/// One part at one node, ready to give its vertices in model space.
class PosedPart {
 public:
  PosedPart(const Model& model, size_t node, const ModelPart& part, const NodePlacement& placement,
            std::span<const glm::dmat4> transforms)
      : part_(part), weights_(placement.weights), rigid_(transforms[node]) {
    if (const int skin = model.nodes[node].skin; skin >= 0 && part.influences_per_vertex > 0) {
      for (size_t i = 0; i < model.skins[skin].joints.size(); ++i) {
        joints_.push_back(transforms[model.skins[skin].joints[i]] *
                          model.skins[skin].inverse_bind[i]);
      }
    }
  }

  [[nodiscard]] Vertex vertex(size_t index) const {
    Vertex vertex = morphed(index);
    if (part_.is_flat && !part_.targets.empty()) {
      const size_t first = index - index % 3;
      const glm::dvec3 corner = morphed(first).position;
      const glm::dvec3 normal = glm::cross(glm::dvec3(morphed(first + 1).position) - corner,
                                           glm::dvec3(morphed(first + 2).position) - corner);
      vertex.normal = glm::length(normal) > 0 ? glm::vec3(glm::normalize(normal)) : vertex.normal;
    }
    transform_vertex(vertex, matrix(index));
    return vertex;
  }

  /// Of the triangle that starts there. A mirror would turn its front to the back, so two swap.
  [[nodiscard]] std::array<uint32_t, 3> corners(size_t first) const {
    const uint32_t* at = &part_.mesh.indices[first];
    const bool mirrored = glm::determinant(glm::dmat3(matrix(at[0]))) < 0;
    return {at[0], at[mirrored ? 2 : 1], at[mirrored ? 1 : 2]};
  }

  [[nodiscard]] Mesh mesh() const {
    Mesh mesh = part_.mesh;
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
      mesh.vertices[i] = vertex(i);
    }
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
      std::ranges::copy(corners(first), &mesh.indices[first]);
    }
    return mesh;
  }

 private:
  [[nodiscard]] Vertex morphed(size_t index) const {
    Vertex vertex = part_.mesh.vertices[index];
    for (size_t target = 0; target < part_.targets.size(); ++target) {
      const auto weight = static_cast<float>(weights_[target / 4][static_cast<int>(target % 4)]);
      const Vertex& change = part_.targets[target][index];
      vertex = {vertex.position + change.position * weight, vertex.normal + change.normal * weight,
                vertex.uv + change.uv * weight, vertex.color + change.color * weight};
    }
    vertex.color = glm::clamp(vertex.color, 0.0F, 1.0F);
    return vertex;
  }

  [[nodiscard]] glm::dmat4 matrix(size_t index) const {
    if (joints_.empty()) {
      return rigid_;
    }
    glm::dmat4 blended(0);
    for (const Influence& influence :
         std::span(part_.influences)
             .subspan(index * part_.influences_per_vertex, part_.influences_per_vertex)) {
      if (influence.weight != 0) {
        blended += joints_[influence.joint] * double{influence.weight};
      }
    }
    return blended;
  }

  const ModelPart& part_;
  std::span<const glm::dvec4> weights_;
  glm::dmat4 rigid_;
  std::vector<glm::dmat4> joints_;
};

std::vector<glm::dmat4> node_transforms(const Model& model,
                                        std::span<const NodePlacement> placements) {
  std::vector<glm::dmat4> transforms(model.nodes.size());
  for (size_t i = 0; i < transforms.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    const glm::dmat4 local = local_transform(node, placements[i]);
    transforms[i] = node.parent < 0 ? local : transforms[node.parent] * local;
  }
  return transforms;
}

}  // namespace

glm::dmat4 local_transform(const ModelNode& node, const NodePlacement& placement) {
  if (node.matrix) {
    return *node.matrix;
  }
  const glm::dvec4& q = placement.rotation;
  glm::dmat4 matrix = glm::mat4_cast(glm::dquat(q.w, q.x, q.y, q.z));
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= placement.scale[axis];
  }
  matrix[3] = glm::dvec4(glm::dvec3(placement.translation), 1);
  return matrix;
}

std::vector<NodePlacement> rest_placements(const Model& model) {
  std::vector<NodePlacement> placements;
  placements.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    placements.push_back(node.placement);
  }
  return placements;
}

Meshes bake_meshes(const Model& model, std::span<const NodePlacement> placements) {
  const std::vector<glm::dmat4> transforms = node_transforms(model, placements);
  Meshes meshes;
  for (size_t node = 0; node < transforms.size(); ++node) {
    for (const int part : model.nodes[node].parts) {
      meshes.push_back(
          PosedPart(model, node, model.parts[part], placements[node], transforms).mesh());
    }
  }
  return meshes;
}

std::array<Vertex, 3> bake_triangle(const Model& model, std::span<const NodePlacement> placements,
                                    size_t mesh, size_t first) {
  size_t node = 0;
  while (mesh >= model.nodes[node].parts.size()) {
    mesh -= model.nodes[node++].parts.size();
  }
  const PosedPart part(model, node, model.parts[model.nodes[node].parts[mesh]], placements[node],
                       node_transforms(model, placements));
  const auto [a, b, c] = part.corners(first);
  return {part.vertex(a), part.vertex(b), part.vertex(c)};
}

}  // namespace pfx
