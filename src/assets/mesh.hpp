#pragma once

#include <cstdint>
#include <glm/geometric.hpp>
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

/// How a texture is read.
struct Sampler {
  enum class Wrap { repeat, clamp, mirror };
  enum class Levels { none, nearest, linear };

  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool smooth_enlarged = true;
  bool smooth_reduced = true;
  Levels levels = Levels::linear;  ///< of reduced copies

  bool operator==(const Sampler&) const = default;
};

/// What the product of the vertices' and the texture's alpha does.
enum class Opacity {
  opaque,  ///< nothing; the vertices' is 1
  mask,    ///< below the cutoff there is a hole
  blend,
};

/// Triangles of one material, counter-clockwise from the front. Every index is valid.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  std::shared_ptr<const Image16> texture;  ///< sRGB; may be null
  Sampler sampler;
  Opacity opacity = Opacity::opaque;
  float cutoff = 0.5F;
  bool two_sided = true;

  /// From 0 to 1, by the nearest texel.
  [[nodiscard]] float opacity_at(const glm::vec2& uv, float vertex_alpha) const;
};

using Meshes = std::vector<Mesh>;

/// The point that a `pivot` names, from the top left as seen from +Z. On each axis 0.5 is the
/// origin, and 0 and 1 are the ends of the box around the meshes.
glm::vec3 pivot_point(const Meshes& meshes, const glm::vec2& pivot);

/// The radius of the ball whose outline has the area that theirs has, on average.
float outline_radius(const Meshes& meshes);

/// How far they reach from that point.
inline float farthest_vertex(const Meshes& meshes, const glm::vec2& pivot) {
  const glm::vec3 anchor = pivot_point(meshes, pivot);
  float farthest = 0;
  for (const Mesh& mesh : meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      farthest = std::max(farthest, glm::distance(vertex.position, anchor));
    }
  }
  return farthest;
}

}  // namespace pfx
