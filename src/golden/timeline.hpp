// What happens in a take over all of its frames, which a few pictures cannot hold. It is part of
// the golden record, so what each number means must not change.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

namespace pfx {

/// Of an emitter, a beam or a volume, over the frames in which it is in view.
struct Presence {
  int first = 0;
  int last = 0;
  double middle = 0;  ///< the mean frame, weighted by how much shows
  double area = 0;    ///< in square units, summed over the frames
  /// The mean over that area, premultiplied and in levels. Intensity may take it past 255.
  std::array<double, 4> color{};

  bool operator==(const Presence&) const = default;
};

struct Timeline {
  double fps = 0;
  int frame_count = 0;
  bool loop = false;
  // These two are empty if the scene names its golden frames.
  std::vector<int> frames;                 ///< that were chosen
  std::map<std::string, Presence> things;  ///< by a name such as "emitter 'smoke'"

  bool operator==(const Timeline&) const = default;
  [[nodiscard]] bool has_frames_of(const Timeline& other) const {
    return fps == other.fps && frame_count == other.frame_count;
  }
};

/// By variant.
using Timelines = std::map<std::string, Timeline>;

/// A sentence on the first difference, or nothing. Things are compared if asked for, and if both
/// have them; they may differ by about as much as the default thresholds let a picture.
std::string describe_change(const Timeline& then, const Timeline& now, bool with_things);

}  // namespace pfx
