#include "gl/windows/hidden_window.hpp"

#include <future>

#include "gl/driver.hpp"

namespace pfx::gl {
namespace {

LRESULT CALLBACK answer(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_DESTROY) {
    PostQuitMessage(0);
  }
  return DefWindowProcW(window, message, first, second);
}

void run_window(std::promise<HWND> made) {
  static const WNDCLASSW kind = [] {
    const WNDCLASSW wanted{.style = CS_OWNDC,
                           .lpfnWndProc = answer,
                           .hInstance = GetModuleHandleW(nullptr),
                           .lpszClassName = L"pfxrender"};
    RegisterClassW(&wanted);
    return wanted;
  }();
  HWND window = CreateWindowExW(WS_EX_TOOLWINDOW, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1,
                                nullptr, nullptr, kind.hInstance, nullptr);
  made.set_value(window);
  for (MSG message{}; window != nullptr && GetMessageW(&message, nullptr, 0, 0) > 0;) {
    DispatchMessageW(&message);
  }
}

}  // namespace

HiddenWindow::HiddenWindow() {
  std::promise<HWND> made;
  std::future<HWND> window = made.get_future();
  thread_ = std::jthread(run_window, std::move(made));
  window_ = window.get();
  if (window_ == nullptr) {
    throw DeadEnd("no window can be made here");
  }
  surface_ = GetDC(window_);
}

HiddenWindow::~HiddenWindow() {
  PostMessageW(window_, WM_CLOSE, 0, 0);
}

}  // namespace pfx::gl
