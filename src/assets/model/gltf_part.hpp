#pragma once

#include "assets/model/gltf_file.hpp"

namespace pfx {

/// A primitive as triangles with its material's base colour; none for points and lines.
/// The joint numbers in it are not yet checked against a skin. `name` is for messages: "mesh 2".
ModelPart read_gltf_part(GltfFile& file, const tinygltf::Primitive& primitive,
                         const std::string& name);

}  // namespace pfx
