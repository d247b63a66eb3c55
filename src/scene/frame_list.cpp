#include "scene/frame_list.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pfx {

FrameSelection::FrameSelection(std::string_view text, Location where) : where_(std::move(where)) {
  for (const std::string_view part : split(text, ',')) {
    const auto stepped = split(part, 'x');
    const auto ends = split(stepped.front(), '-');
    const auto first = parse_integer(trim(ends.front()));
    const auto last = parse_integer(trim(ends.back()));
    const auto step = stepped.size() == 1 ? 1 : parse_integer(trim(stepped.back()));
    if (!first || !last || !step || ends.size() > 2 || stepped.size() > ends.size() ||
        *last < *first || *step < 1 || *step > INT32_MAX) {
      throw Error(
          Failure::input,
          fmt::format("'{}' is not a choice of frames; write 12, 0-29, 0-59x2 or 3,10-12", text),
          where_);
    }
    runs_.push_back({*first, *last - (*last - *first) % *step, *step});
  }
}

std::vector<int> FrameSelection::frames(int frame_count, std::string_view owner) const {
  std::vector<bool> chosen(frame_count);
  for (const Run& run : runs_) {
    if (run.last >= frame_count) {
      throw Error(Failure::input,
                  fmt::format("there is no frame {}: {} has frames 0 to {}", run.last, owner,
                              frame_count - 1),
                  where_);
    }
    for (int64_t frame = run.first; frame <= run.last; frame += run.step) {
      chosen[frame] = true;
    }
  }
  std::vector<int> frames;
  for (int frame = 0; frame < frame_count; ++frame) {
    if (chosen[frame]) {
      frames.push_back(frame);
    }
  }
  return frames;
}

}  // namespace pfx
