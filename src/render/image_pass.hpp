// Flat images in the scene's pixels: the background's, and overlays. Each is drawn as one sprite.
#pragma once

#include <map>

#include "render/particles/sprite_painter.hpp"

namespace pfx {

class ImagePass {
 public:
  ImagePass(Resources& resources, const Scene& scene);

  /// Scaled evenly to cover the target.
  void draw_background(Target& target);

  /// With `clips`, light past white is first cut off under each, or it would shine through.
  void draw_overlays(std::span<const OverlayPose> overlays, Target& target, bool clips);

 private:
  struct Picture {
    Emitter emitter;
    std::optional<Material> material;
  };

  void draw(const Texture& image, const Bounds2& place, float opacity, Target& target);

  Resources& resources_;
  const Scene& scene_;
  SpritePainter painter_;
  std::map<const Image16*, Picture> pictures_;
};

}  // namespace pfx
