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

/// Without llvmpipe's vector width, so that one installation gives the same files on
/// every CPU.
std::string driver_hash(std::string driver) {
  if (const size_t bits = driver.find(" bits)"); bits != std::string::npos) {
    const size_t start = driver.rfind(',', bits);
    driver.erase(std::min(start, bits), bits - std::min(start, bits));
  }
  return to_hex(hash_bytes(driver)).substr(0, 8);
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
      write_file(pattern_.file(info_.name, plane.kind, frame.number), encode(plane, frame));
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return pattern_.files(info_); }

 private:
  std::string encode(Plane& plane, const Frame& frame) const {
    EncodeOptions options{.compression = pattern_.options().compression,
                          .record = record_for(pattern_, info_, frame.number, plane.kind)};
    if (!frame.driver.empty()) {
      options.record.append(kDriverKey).append(driver_hash(frame.driver));
    }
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
      const std::string record = read_record(bytes).value_or("");
      return record.substr(0, record.find(kDriverKey)) == record_for(pattern, info, frame, plane);
    } catch (const Error&) {
      return false;  // missing or unreadable: writing it will say if that is a problem
    }
  });
}

}  // namespace pfx
