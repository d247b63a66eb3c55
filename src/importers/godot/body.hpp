// The shape of a particle in three dimensions.
#pragma once

#include "assets/mesh.hpp"
#include "importers/godot/system.hpp"

namespace pfx::importers::godot {

/// A mesh, as a card, as a model of its own, or as a built-in one that fills a unit cube.
struct Body {
  std::string model;  ///< empty for a card
  Vec3 size{1};
  Vec3 lying{0};  ///< degrees by which a card is turned from facing +Z
  Vec2 offset{0};
  bool is_trail = false;
  std::optional<Image8> own_texture;  ///< of a model file
};

Body body_of(const System& system, const Value& reference, const Resource& mesh);
/// The node's override, or else the mesh's own.
Value material_of(const System& system, const Value& mesh);

// array_mesh.cpp
/// Of an ArrayMesh.
std::vector<Value> surfaces_of(const Value& mesh);
/// Nothing unless it is made of triangles.
std::optional<Mesh> read_array_mesh(const Value& mesh);

}  // namespace pfx::importers::godot
