#include "gas/noise.hpp"

#include "base/math.hpp"
#include "base/random.hpp"
#include "gas/grid.hpp"

namespace pfx {

GasNoise::GasNoise(uint64_t seed) {
  // A uniform number from -1 to 1 has a mean square of 1/3, and each of the three interpolations
  // leaves 26/35 of that.
  constexpr float kGain = 2.705F;
  CellBox{glm::ivec3(0), glm::ivec3(kSide)}.for_each([&](int x, int y, int z) {
    const glm::ivec3 node = glm::ivec3(x, y, z) & (kPeriod - 1);
    const uint64_t key = subkey(seed, node.x + kPeriod * (node.y + kPeriod * node.z));
    const auto draw = [&](Salt salt) {
      const glm::vec4 values(uniform(key, salt[0]), uniform(key, salt[1]), uniform(key, salt[2]),
                             uniform(key, salt[3]));
      return (values * 2.0F - 1.0F) * kGain;
    };
    cosine_.push_back(draw("cosine"));
    sine_.push_back(draw("sine"));
  });
  nodes_ = cosine_;
}

void GasNoise::set_phase(float turns) {
  if (turns == phase_) {
    return;
  }
  phase_ = turns;
  const portable::SinCos angle = portable::sin_cos_turns(turns);
  for (size_t i = 0; i < nodes_.size(); ++i) {
    nodes_[i] = cosine_[i] * angle.cos + sine_[i] * angle.sin;
  }
}

}  // namespace pfx
