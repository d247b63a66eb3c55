#pragma once

#include <string>

#include "assets/mesh.hpp"

namespace pfx::importers {

/// A .gltf file that holds the mesh's triangles. Normals of no length are left out, for flat faces.
std::string write_gltf(const Mesh& mesh);

}  // namespace pfx::importers
