#pragma once

namespace pfx {

/// An open file, which is closed with this object. -1 is none.
struct Descriptor {
  int value = -1;

  ~Descriptor();
};

}  // namespace pfx
