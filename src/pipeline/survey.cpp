#include "pipeline/survey.hpp"

#include <numeric>

#include "pipeline/cached.hpp"

namespace pfx {
namespace {

struct RangeSink : Sink {
  Findings found;

  void write(Frame frame) override {
    for (Plane& plane : frame.planes) {
      if (plane.kind->is_data()) {
        tidy_data(plane, 1, found);
      }
    }
  }
  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }
};

}  // namespace

void survey_planes(Studio& studio, Take take, const std::vector<PlaneKind>& planes, PixelType type,
                   SequenceInfo& info) {
  const bool has_tint = std::ranges::any_of(planes, has_lamps, &PlaneType::look);
  std::vector<PlaneKind> open = open_ranges(planes, take.info.ranges, type);
  if (has_tint && !take.info.tint) {
    open.push_back(kAlbedoPlane);
  }
  RangeSink sink;
  if (!open.empty()) {
    take.info.frames.resize(take.info.frame_count);
    std::iota(take.info.frames.begin(), take.info.frames.end(), 0);
    bake_changed(studio, take, sink,
                 {.data = open, .has_color = false, .on_frame = [&](int frame, const Snapshot&) {
                    take.on_progress({"finding the ranges of " + take.info.name,
                                      share_of(frame + 1, take.info.frame_count)});
                  }});
  }
  info.ranges = settle_ranges(planes, take.info.ranges, sink.found, type);
  info.tint = has_tint ? std::optional(take.info.tint.value_or(sink.found.tint().value_or(kNoTint)))
                       : std::nullopt;
}

}  // namespace pfx
