#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "image/image.hpp"

namespace pfx {

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0, 1, 0};
  glm::vec2 uv{0};     ///< from the texture's top left; repeats
  glm::vec4 color{1};  ///< linear; the material's base colour is multiplied in
};

/// Triangles of one material. Both sides are drawn. Every index is valid.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  std::shared_ptr<const Image16> texture;  ///< sRGB; may be null
};

using Meshes = std::vector<Mesh>;

}  // namespace pfx
