#include "pipeline/survey.hpp"

#include <numeric>

#include "pipeline/cached.hpp"

namespace pfx {
namespace {

struct RangeSink : Sink {
  PlaneRanges found;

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

PlaneRanges survey_ranges(Studio& studio, Take take, const std::vector<PlaneKind>& planes,
                          PixelType type) {
  RangeSink sink;
  if (const std::vector open = open_ranges(planes, take.info.ranges, type); !open.empty()) {
    take.info.frames.resize(take.info.frame_count);
    std::iota(take.info.frames.begin(), take.info.frames.end(), 0);
    bake_changed(studio, take, sink,
                 {.data = open, .has_color = false, .on_frame = [&](int frame, const Snapshot&) {
                    take.on_progress({"finding the ranges of " + take.info.name,
                                      share_of(frame + 1, take.info.frame_count)});
                  }});
  }
  return settle_ranges(planes, take.info.ranges, sink.found, type);
}

}  // namespace pfx
