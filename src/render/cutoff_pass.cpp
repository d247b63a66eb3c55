#include "render/cutoff_pass.hpp"

#include <fmt/core.h>

#include "render/particles/material.hpp"

namespace pfx {
namespace {

/// For the picture, the planes and a few shadow maps.
constexpr size_t kMostLayers = 4;

}  // namespace

Stage CutoffPass::merging(Stage stage) {
  const Size size = stage.view->size;
  if (const auto found = std::ranges::find(layers_, size, &Target::size); found != layers_.end()) {
    std::rotate(layers_.begin(), found, std::next(found));
  } else {
    layers_.push_front(Target(size, {GL_RGBA32F, GL_RG32F}));
    if (layers_.size() > kMostLayers) {
      layers_.pop_back();
    }
  }
  stage.target = &layers_.front();
  stage.merges = true;
  stage.glass = nullptr;
  stage.gas = nullptr;
  return stage;
}

void CutoffPass::apply(const Cutoff& cutoff, Blend blend, Filter filter, const Stage& stage,
                       float rounding) {
  const Target& layer = *merging(stage).target;
  const bool adds_light = blend == Blend::additive || blend == Blend::screen;
  const bool is_colored = stage.plane == nullptr &&
                          (stage.look == Look::color || stage.look == Look::albedo || adds_light);
  const Blending blending = blending_of(blend, stage);
  Defines defines;
  defines.tiles(stage.output == Output::shadow ? glm::bvec2(false) : scene_.tiled_axes())
      .flag("ROUNDS", rounding > 0)
      .flag("HARD", filter == Filter::nearest)
      .flag("LINEAR", scene_.color_space == ColorSpace::linear)
      .flag("ADDS_LIGHT", adds_light)
      .flag("SCREEN", blend == Blend::screen && stage.plane == nullptr)
      .flag("GLASS", stage.glass != nullptr)
      .flag("GAS", stage.gas != nullptr)
      .flag("COVERS", blending == kOver);
  if (is_colored && cutoff.bands) {
    defines.number("BANDS", *cutoff.bands);
  } else if (is_colored && cutoff.colors) {
    defines.number("COLORS", static_cast<int>(cutoff.colors->keys.size()));
  }
  const gl::Program& program = shaders_.use_filter("cutoff", defines);
  program.set("u_layer", layer.texture(0), 0);
  program.set("u_layer_strength", layer.texture(1), 1);
  program.set("u_rounding", rounding);
  program.set("u_cutoff", static_cast<float>(cutoff.alpha));
  stage.set_translucent_uniforms(program);
  for (size_t i = 0; cutoff.colors && i < cutoff.colors->keys.size(); ++i) {
    const std::vector<Key<Color>>& keys = cutoff.colors->keys;
    program.set(fmt::format("u_colors[{}]", i).c_str(),
                premultiplied(keys[i].value, scene_.color_space));
    program.set(fmt::format("u_starts[{}]", i).c_str(),
                static_cast<float>(keys[i > 0 ? i - 1 : 0].time + keys[i].time) / 2);
  }
  fill(*stage.target, layer.touched(), blending);
}

}  // namespace pfx
