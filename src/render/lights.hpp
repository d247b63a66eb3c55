#pragma once

#include "gl/program.hpp"
#include "render/view.hpp"

namespace pfx {

/// The lights of one moment, for shaders/lights.glsl.
class Lights {
 public:
  Lights(const std::vector<LightPose>& lights, const View& view);

  void apply(const gl::Program& program) const;

 private:
  gl::Buffer block_;
  glm::vec3 ambient_{0};
  int count_ = 0;
};

}  // namespace pfx
