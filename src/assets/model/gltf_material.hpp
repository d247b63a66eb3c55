#pragma once

#include "assets/model/gltf_file.hpp"
#include "base/math.hpp"

namespace pfx {

/// The contents of KHR_texture_transform: uv' = offset + rotation * (scale * uv).
struct UvTransform {
  glm::dvec2 offset{0};
  glm::dvec2 scale{1};
  portable::SinCos rotation{0, 1};

  [[nodiscard]] glm::vec2 operator()(glm::dvec2 uv) const {
    uv *= scale;
    return offset + glm::dvec2(rotation.cos * uv.x + rotation.sin * uv.y,
                               rotation.cos * uv.y - rotation.sin * uv.x);
  }
};

struct GltfSurface {
  Mesh look{.two_sided = false};  ///< with no geometry
  glm::dvec4 color{1};
  int uv_set = 0;
  UvTransform uv_transform;
};

/// The material of that index, or for -1 glTF's default. `user` is for messages.
GltfSurface read_gltf_material(GltfFile& file, int index, const std::string& user);

}  // namespace pfx
