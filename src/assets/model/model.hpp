// Geometry with a hierarchy of nodes, skins and animation clips. Every index in a Model is valid
// and every number is finite, so its users check nothing.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assets/mesh.hpp"

namespace pfx {

/// Relative to the parent: scaled, then rotated, then translated.
struct NodePlacement {
  glm::dvec4 translation{0};        ///< w is unused
  glm::dvec4 rotation{0, 0, 0, 1};  ///< a unit quaternion: x, y, z, w
  glm::dvec4 scale{1};              ///< w is unused
  std::vector<glm::dvec4> weights;  ///< of its parts' morph targets, in fours
};

struct ModelNode {
  std::string name;
  int parent = -1;  ///< comes earlier in the model's list; -1 for a root
  NodePlacement placement;
  std::optional<glm::dmat4> matrix;  ///< instead of `placement`; such a node is never animated
  std::vector<int> parts;            ///< what is drawn at this node
  int skin = -1;                     ///< if set, its joints move the parts and this node does not
};

/// One joint's pull on one vertex.
struct Influence {
  uint32_t joint = 0;  ///< into the skin's joints
  float weight = 0;    ///< a vertex's weights add up to 1
};

/// A mesh in the space of its node.
struct ModelPart {
  Mesh mesh;
  size_t influences_per_vertex = 0;
  std::vector<Influence> influences;
  std::vector<std::vector<Vertex>> targets;  ///< what each adds to the vertices, at a weight of 1
  bool is_flat = false;  ///< no vertex is shared, and the normals are the triangles' own
};

struct Skin {
  std::vector<int> joints;               ///< nodes
  std::vector<glm::dmat4> inverse_bind;  ///< one a joint
};

/// The keyframes of one property of one node.
struct ClipChannel {
  enum class Blend { step, linear, cubic };

  int node = 0;
  glm::dvec4 NodePlacement::*property = &NodePlacement::translation;  ///< null for weights
  size_t four = 0;                                                    ///< which of those
  Blend blend = Blend::linear;
  std::vector<double> times;       ///< seconds, never falling; at least one
  std::vector<glm::dvec4> values;  ///< one a time; for cubic: in-tangent, value, out-tangent
};

struct Clip {
  std::string name;
  double duration = 0;  ///< the time of its last key, which may be 0
  std::vector<ClipChannel> channels;
};

struct Model {
  std::vector<ModelNode> nodes;
  std::vector<ModelPart> parts;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::shared_ptr<const Meshes> rest;  ///< all the geometry with no clip playing, in model space
  std::set<std::string> ignored;       ///< what its file has that is not drawn
};

/// A shape of extent 1 about the origin; null for an unknown name. Thread-safe.
std::shared_ptr<const Model> builtin_model(std::string_view name);

std::vector<std::string> builtin_model_names();

}  // namespace pfx
