// Stopping a job by unwinding, so that its unfinished files are removed.
#pragma once

#include <atomic>

namespace pfx {

struct Cancelled {};

/// Watches a flag that any thread, or a signal's handler, may set. Without one it never throws.
struct Cancellation {
  const std::atomic<int>* flag = nullptr;

  void check() const {
    if (flag != nullptr && *flag != 0) {
      throw Cancelled();
    }
  }
};

}  // namespace pfx
