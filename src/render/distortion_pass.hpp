// Heat haze: particles add up shifts, which then move what has been drawn so far.
#pragma once

#include "render/shader_library.hpp"
#include "render/target.hpp"

namespace pfx {

class DistortionPass {
 public:
  explicit DistortionPass(ShaderLibrary& shaders) : shaders_(shaders) {}

  /// The size must be the same each time.
  Target& shifts(Size size);
  /// Moves the picture and any backdrop, and empties the shifts.
  void apply(Target& picture, Target* backdrop);

 private:
  ShaderLibrary& shaders_;
  std::optional<Target> shifts_;
  std::optional<Target> warped_;
};

}  // namespace pfx
