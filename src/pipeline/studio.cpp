#include "pipeline/studio.hpp"

#include "render/renderer.hpp"

namespace pfx {

Studio::Studio(gl::DeviceChoice device, int jobs) : device_(device), jobs_(jobs) {}

Studio::~Studio() = default;

const gl::DriverInfo& Studio::driver() {
  cache();
  return context_->info();
}

RenderCache& Studio::cache() {
  if (!cache_) {
    context_ = std::make_unique<gl::Context>(device_, jobs_);
    cache_ = std::make_unique<RenderCache>(*context_);
  }
  return *cache_;
}

}  // namespace pfx
