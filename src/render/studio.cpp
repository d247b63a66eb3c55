#include "render/studio.hpp"

#include "render/resources.hpp"

namespace pfx {

Studio::Studio(DeviceChoice device, int jobs) : device_(device), jobs_(jobs) {}

Studio::~Studio() = default;

const DriverInfo& Studio::driver() {
  return resources().driver;
}

Resources& Studio::resources() {
  if (!resources_) {
    resources_ = std::make_unique<Resources>(device_, jobs_);
  }
  return *resources_;
}

}  // namespace pfx
