#pragma once

#include <memory>

#include "gl/context.hpp"

namespace pfx {

class RenderCache;

/// The GL context and shaders that all the scenes of a batch share. GL starts on first use, on the
/// calling thread, which must then do all the baking. If it cannot, that is a GL Error.
class Studio {
 public:
  Studio(gl::DeviceChoice device, int jobs);
  ~Studio();

  [[nodiscard]] int jobs() const { return jobs_; }
  [[nodiscard]] bool started() const { return cache_ != nullptr; }
  const gl::DriverInfo& driver();
  RenderCache& cache();

 private:
  gl::DeviceChoice device_;
  int jobs_;
  std::unique_ptr<gl::Context> context_;
  std::unique_ptr<RenderCache> cache_;
};

}  // namespace pfx
