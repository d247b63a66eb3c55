#include "base/os/signals.hpp"

#include "base/os/windows/api.hpp"
#include "base/transient.hpp"

namespace pfx::os {
namespace {

std::atomic<int> is_interrupted = 0;

/// For Ctrl-C, Ctrl-Break and a console that closes. Windows gives each call a thread.
BOOL WINAPI on_interrupt(DWORD /*kind*/) {
  if (is_interrupted.exchange(1) == 0) {
    Sleep(2000);
  }
  remove_transients();
  pass_on_interrupt();
  return TRUE;
}

}  // namespace

Cancellation catch_interrupts() {
  SetConsoleCtrlHandler(on_interrupt, TRUE);
  return {&is_interrupted};
}

void pass_on_interrupt() {
  if (is_interrupted != 0) {
    ExitProcess(STATUS_CONTROL_C_EXIT);
  }
}

}  // namespace pfx::os
