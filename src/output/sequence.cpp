#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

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
  std::string encoding = fmt::format(
      "{}x{} {} {} {}{}", info.width, info.height, static_cast<int>(options.compression),
      options.bit_depth, options.quality.value_or(0), options.indexed ? " indexed" : "");
  if (pattern.format().has(FileFormat::gpu)) {
    encoding += choose_texture_format(options.texture_formats, plane->name, plane->channels).name;
  }
  const uint64_t inputs = hash_bytes(encoding, info.inputs_hash);
  return plane->is_data() ? format_pass_record(inputs, frame, plane)
                          : format_record(info, inputs, frame, plane);
}

std::string ranges_json(const SequenceInfo& info) {
  nlohmann::ordered_json json;
  for (const RangeFact& fact : range_facts(info.ranges)) {
    json[fact.key()] = fact.value;
  }
  if (info.tint) {
    json["six_way_tint"] = tint_text(*info.tint);
  }
  if (info.ranges.contains(kDepthPlane)) {
    json["pivot_depth"] = info.pivot(0).depth;
    for (size_t frame = 0; frame < info.pivots.size() && info.pivots.size() > 1; ++frame) {
      json["pivot_depths"].push_back(info.pivots[frame].depth);
    }
  }
  return json.dump(2) + '\n';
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

  [[nodiscard]] PixelType pixel_type() const override { return pattern_.pixel_type(); }

  [[nodiscard]] bool concurrent() const override { return true; }

  void write(Frame frame) override {
    if (const std::optional<fs::path> file = pattern_.ranges_file(info_.names());
        file && !has_ranges_.exchange(true)) {
      write_file(*file, ranges_json(info_));
    }
    store_frame_data(frame, info_.ranges, pixel_type(), {});
    for (const PlaneKind kind : pattern_.planes(info_.alpha)) {
      Plane& plane = *std::ranges::find(frame.planes, kind, &Plane::kind);
      write_file(pattern_.file(info_.names(), kind, frame.number), encode(plane, frame));
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return pattern_.files(info_); }

 private:
  std::string encode(Plane& plane, const Frame& frame) const {
    EncodeOptions options{.compression = pattern_.options().compression,
                          .is_color = plane.kind->is_srgb(),
                          .record = record_for(pattern_, info_, frame.number, plane.kind)};
    if (!frame.driver.empty()) {
      options.record.append(kDriverKey).append(driver_hash(frame.driver));
    }
    if (pattern_.options().indexed && !plane.kind->is_data()) {
      options.palette = info_.palette_order;
    }
    options.texture = {&choose_texture_format(pattern_.options().texture_formats, plane.kind->name,
                                              plane.kind->channels),
                       plane.kind->alpha_use(info_.alpha)};
    options.quality = pattern_.options().quality.value_or(options.quality);
    if (!pattern_.format().has(FileFormat::alpha)) {
      lay_over_black(std::get<Image8>(plane.image), info_.alpha, info_.target_space);
    }
    return pattern_.format().encode(plane, options);
  }

  OutputPattern pattern_;
  SequenceInfo info_;
  std::atomic<bool> has_ranges_ = false;
};

}  // namespace

std::unique_ptr<Sink> make_sequence_sink(const OutputPattern& pattern, const SequenceInfo& info) {
  return std::make_unique<SequenceSink>(pattern, info);
}

bool frame_is_done(const OutputPattern& pattern, const SequenceInfo& info, int frame) {
  return std::ranges::all_of(pattern.planes(info.alpha), [&](PlaneKind plane) {
    try {
      const std::string bytes =
          read_file(pattern.file(info.names(), plane, frame), kMaxFrameFileSize);
      const std::string record = read_record(bytes).value_or("");
      return record.substr(0, record.find(kDriverKey)) == record_for(pattern, info, frame, plane);
    } catch (const Error&) {
      return false;  // missing or unreadable: writing it will say if that is a problem
    }
  });
}

}  // namespace pfx
