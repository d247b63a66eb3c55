// The line inside each frame's file from which --resume and `assemble` work. It is a stored
// format: docs/outputs.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "output/sink.hpp"

namespace pfx {

/// No frame that the encoders write is larger.
constexpr size_t kMaxFrameFileSize = size_t{2} << 30;

struct FrameRecord {
  /// Without the name and the selection, which differ between the runs that share a job, and
  /// without the size, which the image has. Its one pivot is this frame's.
  SequenceInfo info;
  int frame = 0;
  PlaneKind plane = kColorPlane;
  std::string driver;  ///< a hash; empty if the record has none
  /// With a time curve: the frame's two entries of `info.starts`, which itself stays empty.
  std::optional<std::pair<double, double>> span;
};

/// `inputs` is written in place of info.inputs_hash.
std::string format_record(const SequenceInfo& info, uint64_t inputs, int frame, PlaneKind plane);

/// What the file of a data plane has instead.
constexpr std::string_view kPassRecordStart = "pfxrender-pass 1 ";
std::string format_pass_record(uint64_t inputs, int frame, PlaneKind plane);

/// The last word of a record, with the space before it. It has no part in what a frame is of.
constexpr std::string_view kDriverKey = " driver=";

/// What the record of a sheet or a golden says of its alpha, with a space before it. Straight goes
/// without saying.
std::string alpha_use_words(AlphaUse use);
/// By any image's record; nothing if that does not tell.
std::optional<AlphaUse> alpha_use_in(std::string_view record);

/// Nothing unless this is a valid record of a known version. Unknown keys are skipped.
std::optional<FrameRecord> parse_record(std::string_view line);

}  // namespace pfx
