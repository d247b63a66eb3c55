// With renderer.hpp, all that the layers above see of drawing.
#pragma once

#include <memory>

#include "gl/device.hpp"

namespace pfx {

using gl::DeviceChoice;
using gl::DeviceInfo;
using gl::DriverInfo;
using gl::list_devices;

struct Resources;

/// The device, shaders and textures that all the scenes of a batch share. GL starts on first use,
/// on the calling thread, which must then do all the drawing. If it cannot, that is a GL Error.
class Studio {
 public:
  Studio(DeviceChoice device, int jobs);
  ~Studio();

  [[nodiscard]] DeviceChoice device() const { return device_; }
  [[nodiscard]] int jobs() const { return jobs_; }
  [[nodiscard]] bool started() const { return resources_ != nullptr; }
  const DriverInfo& driver();

 private:
  friend class Renderer;

  Resources& resources();

  DeviceChoice device_;
  int jobs_;
  std::unique_ptr<Resources> resources_;
};

}  // namespace pfx
