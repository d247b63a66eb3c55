// Which times must be sampled for some frames, and what each sample is for.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace pfx {

struct Timing {
  double fps = 30;
  int frame_count = 0;
  double prewarm = 0;  ///< the time at which the duration starts
  double begin = 0;    ///< nothing is born earlier

  int blur_passes = 0;  ///< after which a mark is gone; 0 if no emitter is blurred
  double blur_rate = 60;

  double shutter = 0;  ///< the exposure, as a share of a frame
  int shutter_samples = 1;

  std::vector<double> starts{};  ///< as in SequenceInfo

  [[nodiscard]] double time_of(int frame) const {
    return prewarm + (starts.empty() ? frame : starts[frame]) / fps;
  }
  /// The time to the frame before or, with a positive side, to the one after; in 1 / fps.
  [[nodiscard]] double gap_beside(int frame, double side) const {
    const int first = side > 0 ? frame : std::max(frame - 1, 0);
    return starts.empty() ? 1 : starts[first + 1] - starts[first];
  }
  [[nodiscard]] double blur_seconds() const { return blur_passes / blur_rate; }
};

/// One time to sample. Whatever is asked of it is done in the order of these members.
struct Sample {
  double time = 0;
  bool reset_blur = false;
  bool blur_pass = false;
  std::optional<double> draw;  ///< with this part of a blur pass gone by
  std::optional<int> finish;   ///< this frame is complete
};

/// Calls `visit` with the samples for the frames, in ascending time, until it returns false. The
/// blur is replayed before each frame that does not follow on from the last.
void plan_samples(const Timing& timing, const std::vector<int>& frames,
                  const std::function<bool(const Sample&)>& visit);

/// The passes after which a mark of full strength has faded to nothing.
int passes_to_fade(double fade);

}  // namespace pfx
