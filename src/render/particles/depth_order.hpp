// Sorting particles back to front.
#pragma once

#include <span>

#include "render/view.hpp"

namespace pfx {

struct SortSource {
  std::span<const glm::vec3> positions;  ///< in world space
  bool reversed = false;                 ///< at equal depth, the last comes first
};

struct DrawOrder {
  /// Consecutive entries of `indices` that come from one source.
  struct Run {
    size_t source;
    size_t first;
    size_t count;
  };

  std::vector<uint32_t> indices;  ///< each into its own source
  std::vector<Run> runs;
};

/// The farthest first; at equal depth, in the order given.
DrawOrder back_to_front(std::span<const SortSource> sources, const View& view);

}  // namespace pfx
