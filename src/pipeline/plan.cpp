#include "pipeline/plan.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include "scene/track.hpp"

namespace pfx {
namespace {

class Planner {
 public:
  Planner(const Timing& timing, const std::function<bool(const Sample&)>& visit)
      : timing_(timing), visit_(visit) {}

  bool picture(double time, std::optional<int> finish) {
    Sample sample{.time = time, .draw = 0.0, .finish = finish};
    if (timing_.blur_passes == 0) {
      return visit_(sample);
    }
    const int64_t last = pass_before(time);
    const int64_t first =
        std::min(std::max(last - timing_.blur_passes, pass_before(timing_.begin)), last);
    if (next_pass_ < first) {
      next_pass_ = first;
      sample.reset_blur = true;
    }
    const bool on_pass = time - time_of(last) <= kInstant;
    for (; next_pass_ <= last; ++next_pass_) {
      if (next_pass_ == last && on_pass) {
        sample.blur_pass = true;
      } else if (!visit_({time_of(next_pass_), std::exchange(sample.reset_blur, false), true})) {
        return false;
      }
    }
    sample.draw = on_pass ? 0 : (time - time_of(last)) * timing_.blur_rate;
    return visit_(sample);
  }

 private:
  [[nodiscard]] int64_t pass_before(double time) const {
    return static_cast<int64_t>(std::floor((time + kInstant) * timing_.blur_rate));
  }
  [[nodiscard]] double time_of(int64_t pass) const {
    return static_cast<double>(pass) / timing_.blur_rate;
  }

  const Timing& timing_;
  const std::function<bool(const Sample&)>& visit_;
  int64_t next_pass_ = INT64_MIN;
};

}  // namespace

void plan_samples(const Timing& timing, const std::vector<int>& frames,
                  const std::function<bool(const Sample&)>& visit) {
  Planner planner(timing, visit);
  const int samples = timing.shutter_samples;
  for (const int frame : frames) {
    for (int i = 0; i < samples; ++i) {
      const double offset = timing.shutter / timing.fps * ((i + 0.5) / samples - 0.5);
      if (!planner.picture(timing.time_of(frame) + offset * timing.gap_beside(frame, offset),
                           i + 1 == samples ? std::optional(frame) : std::nullopt)) {
        return;
      }
    }
  }
}

int passes_to_fade(double fade) {
  return static_cast<int>(std::ceil(0x1p24 / std::ceil(fade * 0x1p24)));
}

}  // namespace pfx
