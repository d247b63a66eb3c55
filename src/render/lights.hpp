#pragma once

#include "gl/program.hpp"
#include "render/view.hpp"

namespace pfx {

/// The lights of one moment, for shaders/lights.glsl.
class Lights {
 public:
  Lights(const std::vector<LightPose>& lights, const View& view);

  void apply(const gl::Program& program) const;

  /// Of those that are not ambient. The block's entries after them give no light.
  [[nodiscard]] int count() const { return count_; }

 private:
  gl::Buffer block_;
  glm::vec3 ambient_{0};
  int count_ = 0;
};

}  // namespace pfx
