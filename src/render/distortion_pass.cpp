#include "render/distortion_pass.hpp"

#include "base/threads.hpp"
#include "render/average_pass.hpp"
#include "render/native/warp.hpp"

namespace pfx {

Target& DistortionPass::shifts(const Target& picture) {
  if (!shifts_) {
    const DeferredRaster* native = glm::any(tiled_) ? nullptr : picture.deferred();
    shifts_ = native != nullptr ? Target(picture.size(), {GL_RGBA32F}, BandSpec{native->jobs()})
                                : Target(picture.size(), {GL_RG32F});
  }
  return *shifts_;
}

void DistortionPass::warp_natively(Target& picture) {
  const Rect area = shifts_->touched();
  const Raster& shifts = shifts_->raster();
  const Raster& raster = picture.raster();
  if (!natively_warped_) {
    natively_warped_.emplace(raster.size(), 4);
  }
  parallel_for(area.height, picture.deferred()->jobs(), [&](size_t row) {
    warp(raster, shifts, {area.x, area.y + static_cast<int>(row), area.width, 1},
         *natively_warped_);
  });
  picture.paint(area, [&](Raster& to, const Rect& part) {
    for (int i = 4 * part.y; i < 4 * (part.y + part.height); ++i) {
      std::copy_n(natively_warped_->row(i / 4, i % 4) + area.x, area.width,
                  to.row(i / 4, i % 4) + area.x);
    }
  });
  picture.settle();
}

void DistortionPass::apply(Target& picture, Target* backdrop) {
  if (!shifts_ || shifts_->touched().empty()) {
    return;
  }
  const bool is_native =
      shifts_->deferred() != nullptr && picture.deferred() != nullptr && !shifts_->is_with_gl();
  if (is_native) {
    warp_natively(picture);
  }
  for (Target* moved : {is_native ? nullptr : &picture, backdrop}) {
    if (moved != nullptr) {
      if (!warped_) {
        warped_ = Target(shifts_->size(), {GL_RGBA32F});
      }
      shifts_->hand_to_gl();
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
