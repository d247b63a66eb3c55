#include "render/post/bloom_plan.hpp"

#include <array>
#include <cmath>

namespace pfx {
namespace {

/// The glow is a sum of blurs. Their standard deviations are shares of the radius.
struct Lobe {
  double deviation;
  float weight;
};
constexpr std::array<Lobe, 3> kLobes{{{1 / 2.0, 0.4F}, {1 / 4.0, 0.35F}, {1 / 8.0, 0.25F}}};

/// Going down to level k (0 is half size) and back blurs by this times 2^k pixels.
constexpr double kFirstDeviation = 1.7;
constexpr int kMaxLevels = 14;

/// A lobe between two levels is shared by them, so the glow grows smoothly with the radius.
std::vector<float> level_weights(double radius) {
  std::vector<float> weights;
  for (const Lobe& lobe : kLobes) {
    const double ratio =
        std::clamp(radius * lobe.deviation / kFirstDeviation, 1.0, std::ldexp(1.0, kMaxLevels - 2));
    const auto level = static_cast<size_t>(std::ilogb(ratio));
    // Variances mix linearly, and the next level's is four times this one's.
    const double excess = std::ldexp(ratio, -std::ilogb(ratio));
    const auto share = static_cast<float>((excess * excess - 1) / 3);
    weights.resize(std::max(weights.size(), level + 2));
    weights[level] += lobe.weight * (1 - share);
    weights[level + 1] += lobe.weight * share;
  }
  return weights;
}

}  // namespace

BloomPlan plan_bloom(Size frame, double radius, const Rect& bright) {
  const std::vector<float> weights = level_weights(radius);
  BloomPlan plan{{(frame + 1) / 2}};
  for (size_t level = 0; level < weights.size(); ++level) {
    plan.images.push_back(frame = (frame + 1) / 2);
  }
  std::vector<Rect> touched(plan.images.size());
  touched[0] = bright;
  const auto step = [&](size_t from, size_t to, float scale) -> BloomStep& {
    const Rect& lit = touched[from];
    const Rect area = grown(scale > 1   ? reduced(lit, 2)
                            : scale < 1 ? doubled(lit)
                                        : lit,
                            2, plan.images[to]);
    touched[to] = united(touched[to], area);
    return plan.steps.emplace_back(BloomStep{from, to, area, scale});
  };
  step(0, 1, 1);  // without a blur of its own, the first level would be a hard rim of 2x2 blocks
  for (size_t to = 2; to <= weights.size(); ++to) {
    step(to == 2 ? 0 : to - 1, to, 2);
  }
  // On the way up each level keeps its own weight of itself, and adds all that is below it.
  for (size_t from = weights.size(); from > 1; --from) {
    BloomStep& up = step(from, from - 1, 0.5F);
    up.weight = from == weights.size() ? weights.back() : 1;
    up.kept = weights[from - 2];
  }
  return plan;
}

}  // namespace pfx
