#include "gas/shapes.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vector_relational.hpp>

namespace pfx {
namespace {

/// Of a cell whose centre is `distance` from the middle of a slab.
float slab_share(float distance, float half) {
  return std::clamp(half + 0.5F - std::abs(distance), 0.0F, std::min(2 * half, 1.0F));
}

/// The distance to the surface is that of the first-order expansion, which is exact for a ball.
template <class Vector>
float round_share(const Vector& point, const Vector& half) {
  const float level = glm::length(point / half);
  const float slope = glm::length(point / (half * half));
  return slope > 0 ? std::clamp(0.5F - level * (level - 1) / slope, 0.0F, 1.0F) : 1;
}

CellBox cells_between(const glm::vec3& low, const glm::vec3& high, const CellBox& limit) {
  const auto cell = [&](const glm::vec3& point) {
    return glm::ivec3(glm::clamp(glm::ceil(point), glm::vec3(limit.low), glm::vec3(limit.high)));
  };
  return {cell(low), cell(high)};
}

}  // namespace

CellBox cells_around(const GasShape& shape, const glm::vec3& travel, const CellBox& limit) {
  glm::vec3 reach(0);
  for (int axis = 0; axis < 3; ++axis) {
    reach += glm::abs(shape.axes[axis]) * (shape.half[axis] + 1);
  }
  return cells_between(shape.centre - glm::max(travel, 0.0F) - reach,
                       shape.centre - glm::min(travel, 0.0F) + reach, limit);
}

CellBox cells_around(const GasWall& wall, const CellBox& limit) {
  const auto& [a, b, c] = wall.corners;
  return cells_between(glm::min(glm::min(a, b), c) - 1.0F, glm::max(glm::max(a, b), c) + 1.0F,
                       limit);
}

float coverage(const GasShape& shape, const glm::vec3& offset) {
  const glm::vec3 p = offset * shape.axes;
  const glm::vec3& half = shape.half;
  switch (shape.kind) {
    case GasShape::Kind::box:
      return slab_share(p.x, half.x) * slab_share(p.y, half.y) * slab_share(p.z, half.z);
    case GasShape::Kind::cylinder:
      return slab_share(p.y, half.y) * round_share(glm::vec2(p.x, p.z), glm::vec2(half.x, half.z));
    default:
      return round_share(p, half);
  }
}

bool blocks(const GasShape& shape, const glm::vec3& offset) {
  glm::vec3 half = shape.half;
  for (int axis = 0; axis < 3; ++axis) {
    half[axis] = std::max(half[axis], glm::dot(glm::abs(shape.axes[axis]), glm::vec3(0.5F)));
  }
  const glm::vec3 p = glm::abs(offset * shape.axes) / half;
  switch (shape.kind) {
    case GasShape::Kind::box:
      return glm::all(glm::lessThanEqual(p, glm::vec3(1)));
    case GasShape::Kind::cylinder:
      return p.y <= 1 && p.x * p.x + p.z * p.z <= 1;
    default:
      return glm::dot(p, p) <= 1;
  }
}

/// The cell's cube meets the triangle if no axis parts them (Akenine-Möller 2001).
bool blocks(const GasWall& wall, const glm::vec3& cell) {
  constexpr float kHalf = 0.501F;
  const auto& corners = wall.corners;
  const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const auto is_apart = [&](const glm::vec3& axis) {
    const glm::vec3 places(glm::dot(axis, corners[0] - cell), glm::dot(axis, corners[1] - cell),
                           glm::dot(axis, corners[2] - cell));
    const float reach = glm::dot(glm::abs(axis), glm::vec3(kHalf));
    return std::min({places.x, places.y, places.z}) > reach ||
           std::max({places.x, places.y, places.z}) < -reach;
  };
  if (is_apart(normal)) {
    return false;
  }
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 unit = glm::mat3(1)[axis];
    if (is_apart(unit) || is_apart(glm::cross(unit, corners[1] - corners[0])) ||
        is_apart(glm::cross(unit, corners[2] - corners[1])) ||
        is_apart(glm::cross(unit, corners[0] - corners[2]))) {
      return false;
    }
  }
  return true;
}

}  // namespace pfx
