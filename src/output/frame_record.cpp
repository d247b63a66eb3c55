#include "output/frame_record.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "image/encode.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

constexpr std::string_view kRecordStart = "pfxrender-frame 1 ";
constexpr int kMaxRecordedFrames = 100'000'000;

/// The `key=value` words of a record. A value that is absent or malformed clears `valid`.
class RecordFields {
 public:
  explicit RecordFields(std::string_view line) {
    for (const std::string_view word : split(line, ' ')) {
      if (const size_t equals = word.find('='); equals != std::string_view::npos) {
        values_[word.substr(0, equals)] = word.substr(equals + 1);
      }
    }
  }

  template <class T>
  T whole(std::string_view key, int base = 10) {
    const std::string_view text = values_[key];
    T value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    valid = valid && error == std::errc() && end == text.data() + text.size();
    return value;
  }

  std::string text(std::string_view key) { return std::string(values_[key]); }
  bool flag(std::string_view key) { return whole<int>(key) != 0; }

  double number(std::string_view key) {
    const std::optional<double> value = parse_number(values_[key]);
    valid = valid && value;
    return value.value_or(0);
  }

  template <class T>
  T choice(std::string_view key, const std::vector<T>& choices, std::string_view (*word)(T)) {
    for (const T value : choices) {
      if (word(value) == values_[key]) {
        return value;
      }
    }
    valid = false;
    return {};
  }

  bool valid = true;

 private:
  std::map<std::string_view, std::string_view> values_;
};

}  // namespace

std::string format_record(const SequenceInfo& info, uint64_t inputs, int frame, PlaneKind plane) {
  const std::string record = fmt::format(
      "{}inputs={} frame={} frames={} fps={} loop={:d} x={} y={} alpha={} plane={} space={} "
      "opaque={:d} hard={:d} cut={:d}{}{}{}{}",
      kRecordStart, to_hex(inputs), frame, info.frame_count, info.fps, info.loop,
      info.pivot(frame).x, info.pivot(frame).y, alpha_mode_word(info.alpha), plane->name,
      color_space_word(info.target_space), info.opaque, info.hard_alpha, info.cut_off,
      info.tiles ? " tile=1" : "", info.angle ? fmt::format(" angle={}", *info.angle) : "",
      info.palette ? fmt::format(" palette={:06x}", *info.palette) : "",
      info.starts.empty()
          ? ""
          : fmt::format(" at={} to={}", info.starts[frame], info.starts[frame + 1]));
  const std::string scale =
      info.pixels_per_unit > 0
          ? fmt::format(" {}={}", info.is_2d ? "per_pixel" : "per_unit", info.pixels_per_unit)
          : "";
  // The driver's eight digits may follow.
  const bool has_room = record.size() + scale.size() + kDriverKey.size() + 8 <= kMaxRecordSize;
  return has_room ? record + scale : record;
}

std::string format_pass_record(uint64_t inputs, int frame, PlaneKind plane) {
  return fmt::format("{}plane={} frame={} inputs={}", kPassRecordStart, plane->name, frame,
                     to_hex(inputs));
}

std::string alpha_use_words(AlphaUse use) {
  return std::array{"", " alpha=premultiplied", " alpha=data"}.at(static_cast<size_t>(use));
}

std::optional<AlphaUse> alpha_use_in(std::string_view record) {
  RecordFields fields(record);
  const PlaneKind plane = find_plane(fields.text("plane"));
  const std::string alpha = fields.text("alpha");
  if (plane != nullptr && plane->is_data()) {
    return plane->alpha_use({});
  }
  return alpha == "data"                                      ? AlphaUse::data
         : alpha == "premultiplied"                           ? AlphaUse::premultiplied
         : !alpha.empty() || record.starts_with("pfxrender-") ? std::optional(AlphaUse::straight)
                                                              : std::nullopt;
}

std::optional<FrameRecord> parse_record(std::string_view line) {
  if (!line.starts_with(kRecordStart)) {
    return std::nullopt;
  }
  RecordFields fields(line);
  FrameRecord record;
  SequenceInfo& info = record.info;
  info.inputs_hash = fields.whole<uint64_t>("inputs", 16);
  record.frame = fields.whole<int>("frame");
  info.frame_count = fields.whole<int>("frames");
  info.fps = fields.number("fps");
  info.loop = fields.flag("loop");
  info.pivots = {{fields.number("x"), fields.number("y")}};
  info.alpha = fields.choice<AlphaMode>(
      "alpha", {AlphaMode::straight, AlphaMode::premultiplied, AlphaMode::split}, alpha_mode_word);
  record.plane = fields.choice<PlaneKind>("plane", color_planes(info.alpha),
                                          [](PlaneKind kind) { return kind->name; });
  info.target_space =
      fields.choice<ColorSpace>("space", {ColorSpace::srgb, ColorSpace::linear}, color_space_word);
  info.opaque = fields.flag("opaque");
  info.hard_alpha = fields.flag("hard");
  info.cut_off = fields.flag("cut");
  if (!fields.text("angle").empty()) {
    info.angle = fields.number("angle");
  }
  info.is_2d = !fields.text("per_pixel").empty();
  if (info.is_2d || !fields.text("per_unit").empty()) {
    info.pixels_per_unit = fields.number(info.is_2d ? "per_pixel" : "per_unit");
  }
  info.tiles = fields.text("tile") == "1";
  record.driver = fields.text("driver");
  if (!fields.text("palette").empty()) {
    info.palette = fields.whole<uint32_t>("palette", 16);
  }
  if (!fields.text("at").empty()) {
    record.span = {fields.number("at"), fields.number("to")};
    fields.valid = fields.valid && record.span->first < record.span->second;
  }
  if (!fields.valid || info.fps <= 0 || record.frame < 0 || record.frame >= info.frame_count ||
      info.frame_count > kMaxRecordedFrames) {
    return std::nullopt;
  }
  return record;
}

}  // namespace pfx
