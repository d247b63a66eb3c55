// Liquids. Their surface is found by native code, in liquids/, and GL shades and blends it.
#pragma once

#include "render/distortion_pass.hpp"
#include "render/liquids/surface.hpp"
#include "render/resources.hpp"
#include "render/stage.hpp"

namespace pfx {

class LiquidPass {
 public:
  LiquidPass(Resources& resources, const World& world) : resources_(resources), world_(world) {}

  /// Draws the one surface of the liquids that the emitter is the first of. Returns it as glass,
  /// for what is drawn later and may lie behind it; or null.
  const Glass* draw(size_t emitter, const Snapshot& snapshot, const Stage& stage,
                    DistortionPass& distortion, Target* backdrop);

 private:
  /// What was last made for one surface. Each look and plane of a frame needs the same.
  struct Shape {
    uint64_t particles = 0;
    std::vector<Droplet> droplets;
    std::optional<View> view;
    bool moves = false;
    Rect area;
    int fineness = 1;
    float size = 0;
    std::vector<gl::Texture> images;
  };

  const Shape& shape_of(size_t emitter, const Snapshot& snapshot, const Stage& stage);
  const gl::Program& use(Defines defines, size_t emitter, const Shape& shape, const Stage& stage);

  Resources& resources_;
  const World& world_;
  std::map<size_t, Shape> shapes_;
  std::optional<Glass> glass_;
};

}  // namespace pfx
