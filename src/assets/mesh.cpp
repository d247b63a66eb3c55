#include "assets/mesh.hpp"

#include "base/math.hpp"

#include <cmath>

#include "image/pixels.hpp"

namespace pfx {
namespace {

int wrapped_texel(float place, int count, Sampler::Wrap wrap) {
  if (wrap == Sampler::Wrap::repeat) {
    place -= std::floor(place);
  } else if (wrap == Sampler::Wrap::mirror) {
    place = std::abs(std::remainder(place, 2.0F));
  }
  return std::min(
      static_cast<int>((place > 0 ? std::min(place, 1.0F) : 0) * static_cast<float>(count)),
      count - 1);
}

}  // namespace

float Mesh::opacity_at(const glm::vec2& uv, float vertex_alpha) const {
  if (opacity == Opacity::opaque) {
    return 1;
  }
  if (texture) {
    vertex_alpha *= from_level(texture
                                   ->at(wrapped_texel(uv.x, texture->width, sampler.wrap_u),
                                        wrapped_texel(uv.y, texture->height, sampler.wrap_v))
                                   .a);
  }
  return opacity == Opacity::blend ? vertex_alpha : vertex_alpha >= cutoff ? 1 : 0;
}

glm::vec3 pivot_point(const Meshes& meshes, const glm::vec2& pivot) {
  if (pivot == glm::vec2(0.5F)) {
    return glm::vec3(0);
  }
  const glm::vec2 way = (2.0F * pivot - 1.0F) * glm::vec2(1, -1);
  glm::vec2 farthest(-HUGE_VALF);
  for (const Mesh& mesh : meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      farthest = glm::max(farthest, glm::vec2(vertex.position) * glm::sign(way));
    }
  }
  return std::isfinite(farthest.x) ? glm::vec3(farthest * way, 0) : glm::vec3(0);
}

// A convex body's mean outline has a quarter of the area of its surface (Cauchy).
float outline_radius(const Meshes& meshes) {
  float area = 0;
  for (const Mesh& mesh : meshes) {
    const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[i]].position; };
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      area += glm::length(glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
    }
  }
  return std::sqrt(area / (4 * static_cast<float>(portable::kPi)));
}

}  // namespace pfx
