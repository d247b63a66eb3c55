#include "render/distortion_pass.hpp"

#include "render/average_pass.hpp"

namespace pfx {

Target& DistortionPass::shifts(Size size) {
  if (!shifts_) {
    shifts_ = Target(size, {GL_RG32F});
    warped_ = Target(size, {GL_RGBA32F});
  }
  return *shifts_;
}

void DistortionPass::apply(Target& picture, Target* backdrop) {
  if (!shifts_ || shifts_->touched().empty()) {
    return;
  }
  for (Target* moved : {&picture, backdrop}) {
    if (moved != nullptr) {
      moved->repeat(tiled_, GL_CLAMP_TO_EDGE);
      const gl::Program& program = shaders_.use_filter("warp", Defines().tiles(tiled_));
      program.set("u_source", moved->texture(), 0);
      program.set("u_shifts", shifts_->texture(), 1);
      fill(*warped_, shifts_->touched());
      copy_area(shaders_, *warped_, *moved, shifts_->touched());
    }
  }
  shifts_->clear();
}

}  // namespace pfx
