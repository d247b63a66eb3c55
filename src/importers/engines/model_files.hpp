// The glTF and OBJ files that an engine's particles are drawn with.
#pragma once

#include "assets/assets.hpp"
#include "assets/mesh.hpp"

namespace pfx::importers {

bool is_model_file(const fs::path& file);

/// Each of its objects, in that object's own space, as an engine takes it. Normals of no length
/// mean flat faces. There is at least one, or else an input Error where the file is named.
Meshes read_model_file(const fs::path& file, const Location& named_at, Assets& assets);

/// With the first one's material.
Mesh joined(const Meshes& meshes);

}  // namespace pfx::importers
