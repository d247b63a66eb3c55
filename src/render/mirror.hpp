#pragma once

#include "render/native/raster.hpp"
#include "render/target.hpp"

namespace pfx {

/// A copy in memory of a target that GL draws.
class Mirror {
 public:
  void spoil(const Rect& area) { stale_ = united(stale_, area); }

  const Raster& of(const Target& target, int channels) {
    if (!raster_ || raster_->size() != target.size()) {
      raster_.emplace(target.size(), channels);
      raster_->fill(target.blank() == glm::vec4(0) ? Rect() : whole_area(target.size()),
                    target.blank());
      stale_ = target.touched();
    }
    target.copy_to(std::exchange(stale_, {}), *raster_);
    return *raster_;
  }

 private:
  std::optional<Raster> raster_;
  Rect stale_;
};

}  // namespace pfx
