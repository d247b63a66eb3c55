#include "sim/shell.hpp"

#include "base/hash.hpp"
#include "world/transform.hpp"

namespace pfx {
namespace {

constexpr uint32_t kLeafTriangles = 4;

std::vector<glm::vec3> corners_of(const Meshes& meshes, const Vec3& stretch) {
  std::vector<glm::vec3> corners;
  for (const Mesh& mesh : meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      corners.emplace_back(Vec3(vertex.position) * stretch);
    }
  }
  return corners;
}

/// The weights of the three corners that give the point nearest to the origin.
Vec3 nearest_weights(const glm::dmat3& corners) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  Vec3 inside;
  for (int i = 0; i < 3; ++i) {
    inside[i] = glm::dot(glm::cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
  }
  if (const double sum = inside.x + inside.y + inside.z;
      sum > 0 && std::min({inside.x, inside.y, inside.z}) >= 0) {
    return inside / sum;
  }
  Vec3 best(1, 0, 0);
  double least = HUGE_VAL;
  for (int i = 0; i < 3; ++i) {
    const Vec3 edge = corners[(i + 1) % 3] - corners[i];
    const double along =
        std::clamp(-glm::dot(corners[i], edge) / (glm::dot(edge, edge) + 1e-300), 0.0, 1.0);
    if (const Vec3 point = corners[i] + edge * along; glm::dot(point, point) < least) {
      least = glm::dot(point, point);
      best = Vec3(0);
      best[i] = 1 - along;
      best[(i + 1) % 3] = along;
    }
  }
  return best;
}

}  // namespace

Shell::Shell(const Meshes& meshes, const Vec3& stretch)
    : stretch_(stretch), before_(corners_of(meshes, stretch)), after_(before_) {
  uint32_t base = 0;
  for (const Mesh& mesh : meshes) {
    for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      triangles_.push_back(
          {base + mesh.indices[i], base + mesh.indices[i + 1], base + mesh.indices[i + 2]});
    }
    base += static_cast<uint32_t>(mesh.vertices.size());
  }
  if (!triangles_.empty()) {
    split(0, static_cast<uint32_t>(triangles_.size()));
  }
  fit();
}

void Shell::split(uint32_t first, uint32_t count) {
  const size_t self = boxes_.size();
  boxes_.push_back({.first = first, .count = count <= kLeafTriangles ? count : 0});
  if (count > kLeafTriangles) {
    const auto own = std::span(triangles_).subspan(first, count);
    const auto centre = [&](const auto& t) {
      return before_[t[0]] + before_[t[1]] + before_[t[2]];
    };
    glm::vec3 low(HUGE_VALF);
    glm::vec3 high(-HUGE_VALF);
    for (const auto& triangle : own) {
      low = glm::min(low, centre(triangle));
      high = glm::max(high, centre(triangle));
    }
    const glm::vec3 size = high - low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    // Stable, so that every library gives the same tree.
    std::ranges::stable_sort(own, {}, [&](const auto& triangle) { return centre(triangle)[axis]; });
    split(first, count / 2);
    split(first + count / 2, count - count / 2);
  }
  boxes_[self].skip = static_cast<uint32_t>(boxes_.size());
}

void Shell::fit() {
  for (size_t at = boxes_.size(); at-- > 0;) {
    Box& box = boxes_[at];
    box.low = glm::vec3(HUGE_VALF);
    box.high = glm::vec3(-HUGE_VALF);
    const auto add = [&](const glm::vec3& a, const glm::vec3& b) {
      box.low = glm::min(box.low, glm::min(a, b));
      box.high = glm::max(box.high, glm::max(a, b));
    };
    for (size_t half = at + 1; half < box.skip; half = boxes_[half].skip) {
      add(boxes_[half].low, boxes_[half].high);
    }
    for (const auto& triangle : std::span(triangles_).subspan(box.first, box.count)) {
      for (const uint32_t corner : triangle) {
        add(before_[corner], after_[corner]);
      }
    }
  }
  travel_ = 0;
  for (size_t i = 0; i < before_.size(); ++i) {
    travel_ = std::max<double>(travel_, glm::distance(before_[i], after_[i]));
  }
  hash_ = hash_values<std::array<uint32_t, 3>>(
      triangles_, hash_values<glm::vec3>(before_, hash_values<glm::vec3>(after_)));
}

Shell Shell::moved(const Meshes& before, const Vec3& stretch_before, const Meshes& after,
                   const Vec3& stretch_after) const {
  Shell shell = *this;
  shell.before_ = corners_of(before, stretch_before);
  shell.after_ = corners_of(after, stretch_after);
  shell.fit();
  return shell;
}

Foot Shell::foot(uint32_t triangle, const Vec3& point, double share) const {
  const auto [a, b, c] = triangles_[triangle];
  const glm::dmat3 after(after_[a], after_[b], after_[c]);
  const glm::dmat3 start(before_[a], before_[b], before_[c]);
  const glm::dmat3 now = start + (after - start) * share;
  const Vec3 weights = nearest_weights({now[0] - point, now[1] - point, now[2] - point});
  const Vec3 away = point - now * weights;
  const Vec3 face = unit_or(glm::cross(now[1] - now[0], now[2] - now[0]), {0, 1, 0});
  // A point that lies on it, but for rounding, belongs to its front.
  const double distance = glm::length(away);
  const bool is_on_it = distance < 2e-7 * std::max(glm::length(point), 1.0);
  return {start * weights, after * weights, is_on_it ? face : away / distance, distance};
}

double Shell::height(uint32_t triangle, const Vec3& direction) const {
  const auto [a, b, c] = triangles_[triangle];
  const auto along = [&](uint32_t corner) { return glm::dot(Vec3(after_[corner]), direction); };
  return std::max({along(a), along(b), along(c)});
}

}  // namespace pfx
