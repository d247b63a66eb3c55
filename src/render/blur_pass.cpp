#include "render/blur_pass.hpp"

#include <cmath>

#include "render/average_pass.hpp"
#include "render/native/filters.hpp"

namespace pfx {
namespace {

Target make_marks(Size size, bool with_distance, const std::optional<BandSpec>& native) {
  return {size,
          {GL_RGBA32F, static_cast<GLenum>(with_distance || native ? GL_RG32F : GL_R32F)},
          native};
}

}  // namespace

BlurPass::BlurPass(ShaderLibrary& shaders, Size size, double fade, bool has_objects,
                   const std::optional<BandSpec>& native)
    : shaders_(shaders),
      // A multiple of 2^-24 is taken from a float below 1 with no rounding.
      fade_(static_cast<float>(std::ldexp(std::ceil(std::ldexp(fade, 24)), -24))),
      lifetime_(static_cast<size_t>(std::ceil(1.0 / fade_))),
      layer_(make_marks(size, has_objects, native)),
      trail_(make_marks(size, has_objects, native)) {
  if (!native) {
    spare_ = make_marks(size, has_objects, native);
  }
}

void BlurPass::reset() {
  trail_.clear();
  if (spare_) {
    spare_->clear();
  }
  marks_ = {};
}

Target& BlurPass::begin_layer() {
  layer_.clear();
  return layer_;
}

void BlurPass::use_step(const Stage& stage, Defines defines, float fade) {
  defines.number("OCCLUDED", stage.distances != nullptr ? 1 : 0)
      .flag("GLASS", stage.glass != nullptr)
      .flag("GAS", stage.gas != nullptr)
      .flag("COVERS");
  const gl::Program& program = shaders_.use_filter("trail", defines);
  if (stage.distances != nullptr) {
    program.set("u_distances", *stage.distances, 4);
  }
  stage.set_translucent_uniforms(program);
  program.set("u_layer", layer_.texture(0), 0);
  program.set("u_layer_strength", layer_.texture(1), 1);
  program.set("u_trail", trail_.texture(0), 2);
  program.set("u_trail_strength", trail_.texture(1), 3);
  program.set("u_fade", fade);
}

void BlurPass::store_layer(const Stage& stage) {
  // The spare is two passes old, so it still holds marks that have since gone.
  const size_t remembered = lifetime_ + 2;
  marks_.add(layer_.touched(), remembered);
  if (!spare_) {
    const TrailStep step{&layer_.raster(), stage.native_distances, fade_};
    trail_.paint(marks_.of_last(remembered),
                 [&](Raster& trail, const Rect& part) { store_trail(step, trail, part); });
    trail_.settle();
    return;
  }
  use_step(stage, Defines().flag("STORED").flag("LAYER"), fade_);
  fill(*spare_, marks_.of_last(remembered));
  std::swap(trail_, *spare_);
}

void BlurPass::show(const Stage& stage, double phase) {
  const Rect area = marks_.of_last(lifetime_);
  if (!spare_) {
    const TrailStep step{phase != 0 ? &layer_.raster() : nullptr, stage.native_distances,
                         static_cast<float>(fade_ * phase)};
    stage.target->paint(united(area, layer_.touched()),
                        [step, &trail = trail_.raster()](Raster& picture, const Rect& part) {
                          show_trail(step, trail, picture, part);
                        });
    return;
  }
  if (phase == 0 && stage.distances == nullptr && stage.gas == nullptr) {
    copy_area(shaders_, trail_, *stage.target, area, kOver);
    return;
  }
  use_step(stage, Defines().number("STORED", 0).number("LAYER", phase != 0 ? 1 : 0),
           static_cast<float>(fade_ * phase));
  fill(*stage.target, united(area, layer_.touched()), kOver);
}

}  // namespace pfx
