#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "image/alpha.hpp"
#include "image/record.hpp"
#include "output/frame_record.hpp"
#include "output/pattern.hpp"

namespace pfx {
namespace {

/// The frame's record, whose hash also covers the options that decide the file's bytes.
std::string record_for(const OutputPattern& pattern, const SequenceInfo& info, int frame,
                       PlaneKind plane) {
  const OutputOptions& options = pattern.options();
  const std::string encoding =
      fmt::format("{}x{} {} {} {}", info.width, info.height, static_cast<int>(options.compression),
                  options.bit_depth, options.quality.value_or(0));
  return format_record(info, hash_bytes(encoding, info.inputs_hash), frame, plane);
}

class SequenceSink : public Sink {
 public:
  SequenceSink(OutputPattern pattern, SequenceInfo info)
      : pattern_(std::move(pattern)), info_(std::move(info)) {}

  [[nodiscard]] PixelType pixel_type() const override {
    if (pattern_.format().has(FileFormat::floats)) {
      return PixelType::f32;
    }
    return pattern_.options().bit_depth == 16 ? PixelType::u16 : PixelType::u8;
  }

  [[nodiscard]] bool concurrent() const override { return true; }

  void write(Frame frame) override {
    for (size_t i = 0; i < color_planes(info_.alpha).size(); ++i) {
      Plane& plane = frame.planes.at(i);
      write_file(pattern_.file(info_.name, plane.kind, frame.number), encode(plane, frame.number));
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return pattern_.files(info_); }

 private:
  std::string encode(Plane& plane, int frame) const {
    EncodeOptions options{.compression = pattern_.options().compression,
                          .record = record_for(pattern_, info_, frame, plane.kind)};
    options.quality = pattern_.options().quality.value_or(options.quality);
    if (!pattern_.format().has(FileFormat::alpha)) {
      lay_over_black(std::get<Image8>(plane.image), info_.alpha, info_.target_space);
    }
    return pattern_.format().encode(plane, options);
  }

  OutputPattern pattern_;
  SequenceInfo info_;
};

}  // namespace

std::unique_ptr<Sink> make_sequence_sink(const OutputPattern& pattern, const SequenceInfo& info) {
  return std::make_unique<SequenceSink>(pattern, info);
}

bool frame_is_done(const OutputPattern& pattern, const SequenceInfo& info, int frame) {
  return std::ranges::all_of(color_planes(info.alpha), [&](PlaneKind plane) {
    try {
      const std::string bytes = read_file(pattern.file(info.name, plane, frame), kMaxFrameFileSize);
      return read_record(bytes) == record_for(pattern, info, frame, plane);
    } catch (const Error&) {
      return false;  // missing or unreadable: writing it will say if that is a problem
    }
  });
}

}  // namespace pfx
