// From a model's nodes, placed somehow, to plain triangles. Portable math only.
#pragma once

#include <span>

#include "assets/model/model.hpp"

namespace pfx {

/// From a node's space to its parent's.
glm::dmat4 local_transform(const ModelNode& node, const NodePlacement& placement);

std::vector<NodePlacement> rest_placements(const Model& model);

/// Every part of every node in model space, skinned. There is one placement a node.
Meshes bake_meshes(const Model& model, std::span<const NodePlacement> placements);

}  // namespace pfx
