#pragma once

#include <span>

#include "assets/model/gltf_file.hpp"

namespace pfx {

/// One of the file's animations. `places` gives the model's index for each of the file's nodes.
Clip read_gltf_clip(GltfFile& file, size_t index, std::span<const int> places);

}  // namespace pfx
