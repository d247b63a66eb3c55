#pragma once

#include <new>

#include "base/diagnostic.hpp"

namespace pfx {

/// `what` includes its size, such as "a sheet of 4096x4096 pixels".
inline Error out_of_memory(const std::string& what) {
  return {Failure::input, "out of memory while making " + what};
}

/// Runs the work, and turns a lack of memory into an Error that says what it was for.
template <class Work>
auto while_making(const std::string& what, Work work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw out_of_memory(what);
  }
}

}  // namespace pfx
