#pragma once

#include "gl/program.hpp"
#include "render/shading/one_lane.hpp"
#include "render/view.hpp"

namespace pfx {

/// The lights of one moment, for shaders/lights.glsl.
class Lights {
 public:
  /// The first `dimmed` keep their places in the block.
  Lights(const std::vector<LightPose>& lights, size_t dimmed, const View& view);

  void apply(const gl::Program& program) const;

  /// Of those that are not ambient. The block's entries after them give no light.
  [[nodiscard]] int count() const { return static_cast<int>(lights_.size()); }
  [[nodiscard]] const std::vector<ShaderLight>& all() const { return lights_; }
  [[nodiscard]] const glm::vec3& ambient() const { return ambient_; }

 private:
  gl::Buffer block_;
  glm::vec3 ambient_{0};
  std::vector<ShaderLight> lights_;
};

}  // namespace pfx
