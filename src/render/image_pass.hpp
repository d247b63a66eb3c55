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

  void draw(const Texture& image, const Bounds2& place, float opacity, Target& target);

 private:
  struct Picture {
    Emitter emitter;
    std::optional<Material> material;
  };

  Resources& resources_;
  const Scene& scene_;
  SpritePainter painter_;
  std::map<const Image16*, Picture> pictures_;
};

}  // namespace pfx
