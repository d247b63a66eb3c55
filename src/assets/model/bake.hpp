// From a model's nodes, placed somehow, to plain triangles. Portable math only.
#pragma once

#include <array>
#include <span>

#include "assets/model/model.hpp"

namespace pfx {

/// From a node's space to its parent's.
glm::dmat4 local_transform(const ModelNode& node, const NodePlacement& placement);

std::vector<NodePlacement> rest_placements(const Model& model);

/// Every part of every node in model space, morphed and skinned. One placement a node.
Meshes bake_meshes(const Model& model, std::span<const NodePlacement> placements);

/// Only the triangle that starts at that index of that mesh.
std::array<Vertex, 3> bake_triangle(const Model& model, std::span<const NodePlacement> placements,
                                    size_t mesh, size_t first);

}  // namespace pfx
