#include "assets/model/bake.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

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

Mesh skinned_mesh(const ModelPart& part, const Skin& skin, std::span<const glm::dmat4> nodes) {
  std::vector<glm::dmat4> joints(skin.joints.size());
  for (size_t i = 0; i < joints.size(); ++i) {
    joints[i] = nodes[skin.joints[i]] * skin.inverse_bind[i];
  }
  Mesh mesh = part.mesh;
  const Influence* influence = part.influences.data();
  for (Vertex& vertex : mesh.vertices) {
    glm::dmat4 blended(0);
    for (size_t i = 0; i < part.influences_per_vertex; ++i, ++influence) {
      if (influence->weight != 0) {
        blended += joints[influence->joint] * double{influence->weight};
      }
    }
    transform_vertex(vertex, blended);
  }
  return mesh;
}

Mesh rigid_mesh(const ModelPart& part, const glm::dmat4& matrix) {
  Mesh mesh = part.mesh;
  for (Vertex& vertex : mesh.vertices) {
    transform_vertex(vertex, matrix);
  }
  return mesh;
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
  std::vector<glm::dmat4> transforms(model.nodes.size());
  for (size_t i = 0; i < transforms.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    const glm::dmat4 local = local_transform(node, placements[i]);
    transforms[i] = node.parent < 0 ? local : transforms[node.parent] * local;
  }
  Meshes meshes;
  for (size_t i = 0; i < transforms.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    for (const int index : node.parts) {
      const ModelPart& part = model.parts[index];
      meshes.push_back(node.skin >= 0 && part.influences_per_vertex > 0
                           ? skinned_mesh(part, model.skins[node.skin], transforms)
                           : rigid_mesh(part, transforms[i]));
    }
  }
  return meshes;
}

}  // namespace pfx
