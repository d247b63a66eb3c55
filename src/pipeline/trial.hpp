// Trial renders, which find where a take's frames really show something.
#pragma once

#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

constexpr double kSmallestTrialSide = 128;

struct Box {
  glm::vec2 min{HUGE_VALF};
  glm::vec2 max{-HUGE_VALF};

  void add(const glm::vec2& low, const glm::vec2& high) {
    min = glm::min(min, low);
    max = glm::max(max, high);
  }
  [[nodiscard]] bool empty() const { return !(min.x < max.x); }
};

inline float larger(const glm::vec2& v) {
  return std::max(v.x, v.y);
}

/// The take with all its frames, at a size that is quick to render and still shows small sparks.
Take make_trial(Take take);

/// The share of half the frame that an effect may fill. At least a pixel stays free, or it could
/// not be told from one that is cut off.
glm::vec2 room_in(const Take& take);

/// For each frame, the box around its visible pixels, in shares of half the frame from its centre,
/// Y up. Levels up to `faintest` do not count.
std::vector<Box> measure_frames(Studio& studio, const Take& trial, int faintest,
                                const std::function<void(int frame)>& on_frame);

}  // namespace pfx
