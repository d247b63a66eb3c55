// A hard edge round things that have first been merged in a layer of their own.
#pragma once

#include <deque>

#include "render/stage.hpp"

namespace pfx {

class CutoffPass {
 public:
  CutoffPass(ShaderLibrary& shaders, const Scene& scene) : shaders_(shaders), scene_(scene) {}

  /// The stage that draws to the layer: by alpha whatever the blend mode, and behind nothing but
  /// solids.
  Stage merging(Stage stage);

  /// Blends the layer, cut, to the stage's target.
  /// With `rounding`, normals are those of the merged shape, whose edge is round over so many
  /// pixels.
  void apply(const Cutoff& cutoff, Blend blend, Filter filter, const Stage& stage,
             float rounding = 0);
  /// Empties it.
  void clear() { layers_.front().clear(); }

 private:
  ShaderLibrary& shaders_;
  const Scene& scene_;
  std::deque<Target> layers_;  ///< of the last few sizes, the latest first
};

}  // namespace pfx
