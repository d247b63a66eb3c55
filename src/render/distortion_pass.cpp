#include "render/distortion_pass.hpp"

#include "render/average_pass.hpp"

namespace pfx {

Target& DistortionPass::begin(Size size) {
  if (!shifts_) {
    shifts_ = Target(size, {GL_RG32F});
    warped_ = Target(size, {GL_RGBA32F});
  }
  shifts_->clear();
  return *shifts_;
}

void DistortionPass::apply(Target& picture) {
  const Rect area = shifts_->touched();
  if (area.empty()) {
    return;
  }
  const gl::Program& program = shaders_.use_filter("warp");
  program.set("u_source", picture.texture(), 0);
  program.set("u_shifts", shifts_->texture(), 1);
  fill(*warped_, area);
  copy_area(shaders_, *warped_, picture, area);
}

}  // namespace pfx
