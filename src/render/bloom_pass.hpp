// Bloom: the light above a threshold goes down a pyramid of halved images and back up. A weighted
// sum of the levels gives a bright core with a long soft tail, for a cost that no radius changes.
#pragma once

#include "render/shader_library.hpp"
#include "render/target.hpp"
#include "scene/scene.hpp"

namespace pfx {

class BloomPass {
 public:
  /// `radius` is in the frame's pixels.
  BloomPass(ShaderLibrary& shaders, const Scene& scene, Size size, double radius);

  /// The glow of a picture, in linear light, at half its size, before `intensity`.
  const Target& draw(const Target& picture);

 private:
  struct Level {
    Target image;
    float weight = 0;
  };

  enum class Way { down, across, up };

  void step(const Target& from, Target& to, Way way, float weight = 1);

  ShaderLibrary& shaders_;
  const Scene& scene_;
  Target bright_;
  std::vector<Level> levels_;  ///< from half size down
};

}  // namespace pfx
