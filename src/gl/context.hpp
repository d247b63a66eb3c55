// An OpenGL 3.3 core context that shows nothing: through EGL on Linux, and WGL on Windows.
#pragma once

#include <memory>

#include "gl/device.hpp"

namespace pfx::gl {

/// Current on the thread that made it, which must be the only one to use or destroy it.
class Context {
 public:
  /// `threads` is for a software driver, which keeps the first count that it is given. Throws a GL
  /// Error that says what was tried, or an input Error for an index that is not listed.
  Context(DeviceChoice choice, int threads);
  ~Context();

  [[nodiscard]] const DriverInfo& info() const { return info_; }

 private:
  struct Session;

  std::unique_ptr<Session> session_;
  DriverInfo info_;
};

}  // namespace pfx::gl
