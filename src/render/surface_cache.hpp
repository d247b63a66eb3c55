// A picture of the objects before they are lit, and of each light's shadow on them. Both are kept
// from frame to frame and renewed only where they change, so a still scene costs only its lighting.
#pragma once

#include "render/native/surfaces.hpp"
#include "render/stage.hpp"

namespace pfx {

class SurfaceCache {
 public:
  void spoil(const Rect& area) { stale_ = united(stale_, area); }

  /// Calls `draw` for the blank area of a target that is to be drawn anew with Output::surfaces.
  void renew(Size size, bool has_emission, const std::function<void(Target&, const Rect&)>& draw);

  /// Lights an area of them onto the stage's target; or, if it `catches`, draws only their shadows.
  void paint(const Stage& stage, const Rect& area, ColorSpace space, bool catches);

 private:
  struct Shadow {
    Raster shares;
    MapPlan plan{};
    ShaderLight light{};
    int top = 0;  ///< of the map in the atlas
    size_t version = 0;
    std::vector<Rect> reads{};  ///< for each tile, the part of the atlas that it depends on
    Rect stale{};
  };

  const Raster& shadow_of(size_t light, const Stage& stage, const LitSurfaces& lit);

  std::optional<Target> drawn_;
  std::optional<Raster> surfaces_;
  Rect stale_;
  std::deque<Shadow> shadows_;
};

}  // namespace pfx
