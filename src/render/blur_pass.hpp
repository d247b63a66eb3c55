// The accumulation blur: a trail buffer that is never cleared, whose marks fade in even steps.
#pragma once

#include "render/stage.hpp"

namespace pfx {

class BlurPass {
 public:
  /// With `has_objects`, marks keep their distance, so that an object may come to hide them.
  /// A `native` one cannot lie behind glass or gas.
  BlurPass(ShaderLibrary& shaders, Size size, double fade, bool has_objects,
           const std::optional<BandSpec>& native);

  void reset();

  /// An empty layer, to draw the blurred emitters to with Output::blur_layer.
  Target& begin_layer();

  /// Fades the trail by one pass, and adds the layer.
  void store_layer(const Stage& stage);

  /// Draws the trail over the stage's target: as stored if `phase` is 0, or else as it would be
  /// after a step with the layer and that share of the fade.
  void show(const Stage& stage, double phase);

 private:
  void use_step(const Stage& stage, Defines defines, float fade);

  ShaderLibrary& shaders_;
  float fade_;
  size_t lifetime_;  ///< passes until a mark is gone
  Target layer_;
  Target trail_;
  std::optional<Target> spare_;  ///< a shader cannot write the trail that it reads
  RecentAreas marks_;
};

}  // namespace pfx
