#pragma once

#include <functional>
#include <string>

namespace pfx {

/// How far a stage of the work has come.
struct Progress {
  std::string stage;  ///< such as "fitting fire"
  double done = 0;    ///< from 0 to 1
  /// It runs within another stage, as a solve does, and is only news while that one is silent.
  bool is_inner = false;
};

/// May be called on any thread, and may throw to stop the work.
using OnProgress = std::function<void(const Progress&)>;

inline double share_of(size_t done, size_t all) {
  return static_cast<double>(done) / static_cast<double>(all);
}

inline void ignore_progress(const Progress& /*progress*/) {}

}  // namespace pfx
