#include "render/blur_pass.hpp"

#include <cmath>

#include "render/average_pass.hpp"

namespace pfx {

BlurPass::BlurPass(ShaderLibrary& shaders, Size size, double fade)
    : shaders_(shaders),
      // A multiple of 2^-24 is taken from a float below 1 with no rounding.
      fade_(static_cast<float>(std::ldexp(std::ceil(std::ldexp(fade, 24)), -24))),
      lifetime_(static_cast<size_t>(std::ceil(1.0 / fade_))),
      layer_(size, {GL_RGBA32F, GL_R32F}),
      trail_(size, {GL_RGBA32F, GL_R32F}),
      spare_(size, {GL_RGBA32F, GL_R32F}) {}

void BlurPass::reset() {
  trail_.clear();
  spare_.clear();
  marks_ = {};
}

Target& BlurPass::begin_layer() {
  layer_.clear();
  return layer_;
}

void BlurPass::use_step(bool stored, float fade) {
  const gl::Program& program = shaders_.use_filter("trail", Defines().flag("STORED", stored));
  program.set("u_layer", layer_.texture(0), 0);
  program.set("u_layer_strength", layer_.texture(1), 1);
  program.set("u_trail", trail_.texture(0), 2);
  program.set("u_trail_strength", trail_.texture(1), 3);
  program.set("u_fade", fade);
}

void BlurPass::store_layer() {
  // The spare is two passes old, so it still holds marks that have since gone.
  const size_t remembered = lifetime_ + 2;
  marks_.add(layer_.touched(), remembered);
  use_step(true, fade_);
  fill(spare_, marks_.of_last(remembered));
  std::swap(trail_, spare_);
}

void BlurPass::show(Target& picture, double phase) {
  const Rect area = marks_.of_last(lifetime_);
  if (phase == 0) {
    copy_area(shaders_, trail_, picture, area, kOver);
    return;
  }
  use_step(false, static_cast<float>(fade_ * phase));
  fill(picture, united(area, layer_.touched()), kOver);
}

}  // namespace pfx
