#include "render/distortion_pass.hpp"

#include "base/threads.hpp"
#include "render/average_pass.hpp"

namespace pfx {
namespace {

/// As shaders/warp.frag.glsl does, for a picture that does not wrap round.
void warp_row(const Raster& picture, const Raster& shifts, int y, const Rect& area,
              Raster& warped) {
  const glm::vec2 last(picture.size() - 1);
  for (int channel = 0; channel < 4; ++channel) {
    std::copy_n(picture.row(y, channel) + area.x, area.width, warped.row(y, channel) + area.x);
  }
  for (int x = area.x; x < area.x + area.width; ++x) {
    const glm::vec2 shift(shifts.row(y, 0)[x], shifts.row(y, 1)[x]);
    if (shift == glm::vec2(0)) {
      continue;
    }
    const glm::vec2 from = glm::min(glm::max(glm::vec2(0), glm::vec2(x, y) - shift), last);
    const Size low(from);
    const Size high = glm::min(low + 1, Size(last));
    const glm::vec2 share = from - glm::vec2(low);
    for (int channel = 0; channel < 4; ++channel) {
      const auto along = [&](const float* row) {
        return glm::mix(row[low.x], row[high.x], share.x);
      };
      warped.row(y, channel)[x] = glm::mix(along(picture.row(low.y, channel)),
                                           along(picture.row(high.y, channel)), share.y);
    }
  }
}

}  // namespace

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
  Raster& raster = picture.raster_for(area);
  if (!natively_warped_) {
    natively_warped_.emplace(raster.size(), 4);
  }
  parallel_for(area.height, picture.deferred()->jobs(), [&](size_t row) {
    warp_row(raster, shifts, area.y + static_cast<int>(row), area, *natively_warped_);
  });
  for (int i = 0; i < 4 * area.height; ++i) {
    std::copy_n(natively_warped_->row(area.y + i / 4, i % 4) + area.x, area.width,
                raster.row(area.y + i / 4, i % 4) + area.x);
  }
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
