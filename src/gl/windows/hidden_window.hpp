#pragma once

#include <thread>

#include "base/os/windows/api.hpp"

namespace pfx::gl {

/// WGL gives a context only for a window. This one is never shown. It has a thread to answer its
/// messages, since other programs wait for every window that they broadcast to.
class HiddenWindow {
 public:
  /// Throws DeadEnd.
  HiddenWindow();
  ~HiddenWindow();

  [[nodiscard]] HDC surface() const { return surface_; }

 private:
  std::jthread thread_;
  HWND window_ = nullptr;
  HDC surface_ = nullptr;
};

}  // namespace pfx::gl
