// Heat haze: particles add up shifts, which then move what has been drawn so far.
#pragma once

#include "render/shader_library.hpp"
#include "render/target.hpp"

namespace pfx {

class DistortionPass {
 public:
  DistortionPass(ShaderLibrary& shaders, const glm::bvec2& tiled)
      : shaders_(shaders), tiled_(tiled) {}

  /// For this picture, whose size must be the same each time.
  Target& shifts(const Target& picture);
  /// Moves the picture and any backdrop, and empties the shifts.
  void apply(Target& picture, Target* backdrop);

 private:
  void warp_natively(Target& picture);

  ShaderLibrary& shaders_;
  glm::bvec2 tiled_;
  std::optional<Target> shifts_;
  std::optional<Target> warped_;
  std::optional<Raster> natively_warped_;
};

}  // namespace pfx
