#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>
#include <tuple>
#include <vector>

namespace pfx {

/// A noise turns into a new pattern four times a cycle, and never into one that it has had.
struct NoiseTime {
  uint32_t from = 0;  ///< the numbers of two patterns
  uint32_t to = 1;
  float share = 0;

  /// With a period, in which the rate must give whole cycles, they come round again.
  static NoiseTime at(double seconds, double rate, double period);
  bool operator==(const NoiseTime&) const = default;
};

/// Four fields of smooth value noise, each with a mean of 0 and a mean square near 1.
class GasNoise {
 public:
  explicit GasNoise(uint64_t seed, const NoiseTime& time = {});

  /// Far enough that a point is seldom negative, and never on a node, where the noise is strongest.
  static constexpr float kOffLattice = 1024.37F;
  static constexpr int kPeriod = 16;
  static constexpr int kSide = kPeriod + 1;  ///< the first node is repeated at the end
  static constexpr glm::ivec3 kStride{1, kSide* kSide, kSide};

  /// The first of the eight nodes round a point, and the shares of those after it. A feature is one
  /// unit wide.
  [[nodiscard, gnu::always_inline]] std::pair<const glm::vec4*, glm::vec3> locate(
      const glm::vec3& point) const {
    const glm::vec3 shifted = point + kOffLattice;
    const glm::ivec3 whole = glm::ivec3(shifted) - glm::ivec3(glm::lessThan(shifted, glm::vec3(0)));
    const glm::vec3 t = shifted - glm::vec3(whole);
    return {&node(whole), t * t * (3.0F - 2.0F * t)};
  }

  /// The same all through a unit cube, and with a mean square of 2.4.
  [[nodiscard, gnu::always_inline]] const glm::vec4& node(const glm::ivec3& cube) const {
    const glm::ivec3 place = cube & (kPeriod - 1);
    return nodes_[place.x + kSide * (place.z + kSide * place.y)];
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
  std::vector<glm::vec4> nodes_;
};

}  // namespace pfx
