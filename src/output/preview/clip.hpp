// One sequence as the preview page holds it.
#pragma once

#include <atomic>

#include "output/sink.hpp"

namespace pfx {

/// Of a clip's encoded frames. Browsers hold no text longer than 512 MB.
constexpr size_t kMaxClipBytes = size_t{256} << 20;

struct EmitterCounts {
  std::string name;
  std::vector<size_t> alive;  ///< in each selected frame
};

struct PreviewClip {
  SequenceInfo info;
  double start = 0;  ///< the time at which the duration starts
  std::vector<EmitterCounts> emitters;
  /// For each selected frame, its colour planes as PNG files in base64.
  std::vector<std::vector<std::string>> images;
  /// The same for each data plane, by its name. A browser would lose the colour under the
  /// emission's alpha, so both six-way planes have the coverage.
  std::map<std::string_view, std::vector<std::string>> passes;
};

/// Each plane of a frame as a PNG file in base64. The ranges must be settled for its data planes.
std::vector<std::pair<PlaneKind, std::string>> page_images(Frame frame, const PlaneRanges& ranges);

/// Fills in a clip's images. A browser cannot show premultiplied ones; the split pair blends to the
/// same picture.
class ClipSink : public Sink {
 public:
  /// The clip's ranges must be settled for these data planes.
  ClipSink(PreviewClip& clip, const std::vector<PlaneKind>& data);

  [[nodiscard]] bool concurrent() const override { return true; }
  void write(Frame frame) override;
  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  PreviewClip& clip_;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace pfx
