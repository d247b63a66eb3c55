// A model at one moment of a clip. Joints carry emitters, so only portable math is used here.
// `clip` is an index into the model's clips, or -1 for rest; `time` is held outside the clip's
// keys.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <memory>

#include "assets/model/model.hpp"

namespace pfx {

/// All the geometry in model space, in the order of `model.rest`.
std::shared_ptr<const Meshes> pose_meshes(const Model& model, int clip, double time);

/// The triangle that starts at that index of that mesh. `clip` is not -1.
std::array<Vertex, 3> pose_triangle(const Model& model, int clip, double time, size_t mesh,
                                    size_t first);

/// From a node's space to model space.
glm::dmat4 node_transform(const Model& model, int node, int clip, double time);

}  // namespace pfx
