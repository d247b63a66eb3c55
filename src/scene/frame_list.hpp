#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace pfx {

/// A choice of frames such as "12", "0-29", "0-59x2" or "3,10-12". Ends are included.
class FrameSelection {
 public:
  /// Throws an input Error, located at `where`.
  FrameSelection(std::string_view text, Location where);

  /// Ascending, each once. Throws if one is past the last frame.
  [[nodiscard]] std::vector<int> frames(int frame_count,
                                        std::string_view owner = "the scene") const;

 private:
  struct Run {
    int64_t first;
    int64_t last;
    int64_t step;
  };

  std::vector<Run> runs_;
  Location where_;
};

}  // namespace pfx
