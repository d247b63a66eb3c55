#include "gas/noise.hpp"

#include <cmath>

#include "base/math.hpp"
#include "base/random.hpp"

namespace pfx {
namespace {

constexpr size_t kNodes = size_t{GasNoise::kPeriod} * GasNoise::kPeriod * GasNoise::kPeriod;
constexpr size_t kStarts = 1 << 14;

/// A pattern is a stretch of these numbers, since a solver makes several in each step.
const glm::vec4* pattern(uint64_t seed, uint32_t number) {
  static const std::vector<glm::vec4> kNumbers = [] {
    // A uniform number from -1 to 1 has a mean square of 1/3, and each of the three interpolations
    // leaves 26/35 of that.
    constexpr float kGain = 2.705F;
    std::vector<glm::vec4> numbers(kStarts + kNodes);
    for (size_t i = 0; i < 4 * numbers.size(); ++i) {
      numbers[i / 4][static_cast<int>(i % 4)] =
          static_cast<float>(uniform(subkey(0, i), "gas noise") * 2 - 1) * kGain;
    }
    return numbers;
  }();
  // An odd step meets every start before it meets one again.
  constexpr uint64_t kStep = 10'125;
  return &kNumbers[(scramble(seed) + number * kStep) % kStarts];
}

}  // namespace

NoiseTime NoiseTime::at(double seconds, double rate, double period) {
  const double quarters = 4 * seconds * rate;
  const double whole = std::floor(quarters);
  const double count = period * rate > 0 ? std::max(std::round(4 * period * rate), 1.0) : 0x1p32;
  const auto number = [&](double quarter) {
    return static_cast<uint32_t>(quarter - std::floor(quarter / count) * count);
  };
  return {number(whole), number(whole + 1), static_cast<float>(quarters - whole)};
}

GasNoise::GasNoise(uint64_t seed, const NoiseTime& time) : nodes_(size_t{kSide} * kSide * kSide) {
  const glm::vec4* from = pattern(seed, time.from);
  const glm::vec4* to = pattern(seed, time.to);
  const portable::SinCos mix = portable::sin_cos_turns(time.share / 4);  // keeps its strength
  for (int row = 0; row < kSide * kSide; ++row) {
    const int first = kPeriod * (row % kSide % kPeriod + kPeriod * (row / kSide % kPeriod));
    glm::vec4* out = &nodes_[static_cast<size_t>(row) * kSide];
    for (int x = 0; x < kPeriod; ++x) {
      out[x] = from[first + x] * mix.cos + to[first + x] * mix.sin;
    }
    out[kPeriod] = out[0];
  }
}

}  // namespace pfx
