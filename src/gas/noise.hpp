#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <tuple>
#include <vector>

namespace pfx {

/// Four fields of smooth value noise, each with a mean of 0 and a mean square near 1. They change
/// with a phase, in turns, without changing their strength, and so can loop.
class GasNoise {
 public:
  explicit GasNoise(uint64_t seed);

  void set_phase(float turns);

  static constexpr int kPeriod = 16;
  static constexpr int kSide = kPeriod + 1;  ///< the first node is repeated at the end
  static constexpr glm::ivec3 kStride{1, kSide* kSide, kSide};

  /// The first of the eight nodes round a point, and the shares of those after it. A feature is one
  /// unit wide. The point must be above -kFarthest on each axis.
  [[nodiscard, gnu::always_inline]] std::pair<const glm::vec4*, glm::vec3> locate(
      const glm::vec3& point) const {
    const glm::vec3 shifted = point + kFarthest;
    const glm::ivec3 whole(shifted);
    const glm::vec3 t = shifted - glm::vec3(whole);
    const glm::ivec3 node = whole & (kPeriod - 1);
    return {&nodes_[node.x + kSide * (node.z + kSide * node.y)], t * t * (3.0F - 2.0F * t)};
  }

  [[nodiscard, gnu::always_inline]] glm::vec4 at(const glm::vec3& point) const {
    const glm::vec4* corner = nullptr;
    glm::vec3 t;
    std::tie(corner, t) = locate(point);
    const auto mix = [](const glm::vec4& a, const glm::vec4& b, float share) {
      return a + (b - a) * share;
    };
    const auto along_z = [&](const glm::vec4* row) {
      return mix(mix(row[0], row[1], t.x), mix(row[kSide], row[kSide + 1], t.x), t.z);
    };
    return mix(along_z(corner), along_z(corner + kStride.y), t.y);
  }

  /// With a second, finer and weaker layer, turned so that the lattice does not show.
  [[nodiscard]] glm::vec4 rough_at(const glm::vec3& p) const {
    const glm::vec3 turned(1.2F * p.y + 1.6F * p.z, -1.6F * p.x + 1.28F * p.y - 0.96F * p.z,
                           -1.2F * p.x - 0.96F * p.y + 0.72F * p.z);
    return at(p) * 0.85F + at(turned) * 0.53F;
  }

 private:
  static constexpr float kFarthest = 4096.37F;

  std::vector<glm::vec4> cosine_;
  std::vector<glm::vec4> sine_;
  std::vector<glm::vec4> nodes_;
  float phase_ = 0;
};

}  // namespace pfx
