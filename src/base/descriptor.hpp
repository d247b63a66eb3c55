#pragma once

#include <unistd.h>

namespace pfx {

/// An open file, which is closed with this object. -1 is none.
struct Descriptor {
  int value = -1;

  ~Descriptor() {
    if (value >= 0) {
      ::close(value);
    }
  }
};

}  // namespace pfx
