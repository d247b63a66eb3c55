#include "render/bloom_pass.hpp"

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

BloomPass::BloomPass(ShaderLibrary& shaders, const Scene& scene, Size size, double radius)
    : shaders_(shaders), scene_(scene), bright_((size + 1) / 2, {GL_RGBA32F}, GL_CLAMP_TO_BORDER) {
  for (const float weight : level_weights(radius)) {
    size = (size + 1) / 2;
    levels_.push_back({Target(size, {GL_RGBA32F}, GL_CLAMP_TO_BORDER), weight});
  }
}

void BloomPass::step(const Target& from, Target& to, Way way, float weight) {
  const gl::Program& program = shaders_.use_filter("bloom_step");
  program.set("u_source", from.texture(), 0);
  program.set("u_scale", way == Way::down ? 2.0F : way == Way::up ? 0.5F : 1.0F);
  program.set("u_offset", way == Way::down ? 0.75F : 0.5F);
  program.set("u_weight", weight);
  const Rect& area = from.touched();
  const Rect reached = way == Way::down ? reduced(area, 2) : way == Way::up ? doubled(area) : area;
  fill(to, grown(reached, 2, to.size()),
       way == Way::up ? Blending{GL_ONE, GL_CONSTANT_ALPHA} : kReplace);
}

const Target& BloomPass::draw(const Target& picture) {
  bright_.clear();
  for (Level& level : levels_) {
    level.image.clear();
  }
  const gl::Program& bright = shaders_.use_filter(
      "bloom_bright", Defines().flag("LINEAR", scene_.color_space == ColorSpace::linear));
  bright.set("u_source", picture.texture(), 0);
  bright.set("u_exposure", static_cast<float>(scene_.post.exposure));
  bright.set("u_threshold", static_cast<float>(scene_.post.bloom->threshold));
  fill(bright_, reduced(picture.touched(), 2));

  // Without a blur of its own, the first level would be a hard rim of 2x2 blocks.
  step(bright_, levels_[0].image, Way::across);

  for (size_t i = 1; i < levels_.size(); ++i) {
    step(i == 1 ? bright_ : levels_[i - 1].image, levels_[i].image, Way::down);
  }
  // On the way up each level keeps its own weight of itself, and adds all that is below it.
  for (size_t i = levels_.size() - 1; i > 0; --i) {
    glBlendColor(0, 0, 0, levels_[i - 1].weight);
    step(levels_[i].image, levels_[i - 1].image, Way::up,
         i + 1 == levels_.size() ? levels_[i].weight : 1);
  }
  return levels_[0].image;
}

}  // namespace pfx
