#pragma once

#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace pfx {

/// Four fields of smooth value noise, each with a mean of 0 and a mean square near 1. They change
/// with a phase, in turns, without changing their strength, and so can loop.
class GasNoise {
 public:
  explicit GasNoise(uint64_t seed);

  void set_phase(float turns);

  /// A feature is one unit wide. The point must be above -kFarthest on each axis.
  [[nodiscard, gnu::always_inline]] glm::vec4 at(const glm::vec3& point) const {
    const Four shifted = Four{point.x, point.y, point.z, 0} + kFarthest;
    const auto whole = __builtin_convertvector(shifted, FourInts);
    Four t = shifted - __builtin_convertvector(whole, Four);
    t = t * t * (3.0F - 2.0F * t);
    const FourInts node = whole & (kPeriod - 1);
    const glm::vec4* corner = &nodes_[node[0] + kSide * (node[2] + kSide * node[1])];
    const auto mix = [](Four a, Four b, float share) { return a + (b - a) * share; };
    const auto along_x = [&](int offset) {
      return mix(std::bit_cast<Four>(corner[offset]), std::bit_cast<Four>(corner[offset + 1]),
                 t[0]);
    };
    const auto along_z = [&](int offset) {
      return mix(along_x(offset), along_x(offset + kSide), t[2]);
    };
    return std::bit_cast<glm::vec4>(mix(along_z(0), along_z(kSide * kSide), t[1]));
  }

  /// With a second, finer and weaker layer, turned so that the lattice does not show.
  [[nodiscard]] glm::vec4 rough_at(const glm::vec3& p) const {
    const glm::vec3 turned(1.2F * p.y + 1.6F * p.z, -1.6F * p.x + 1.28F * p.y - 0.96F * p.z,
                           -1.2F * p.x - 0.96F * p.y + 0.72F * p.z);
    return at(p) * 0.85F + at(turned) * 0.53F;
  }

 private:
  // The compiler's own vectors, which every CPU has at this width, so they need no dispatch.
  using Four [[gnu::vector_size(16)]] = float;
  using FourInts [[gnu::vector_size(16)]] = int32_t;

  static constexpr int kPeriod = 16;
  static constexpr int kSide = kPeriod + 1;  ///< the first node is repeated at the end
  static constexpr float kFarthest = 4096.37F;

  std::vector<glm::vec4> cosine_;
  std::vector<glm::vec4> sine_;
  std::vector<glm::vec4> nodes_;
  float phase_ = 0;
};

}  // namespace pfx
