#include "cli/options.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "image/decode.hpp"
#include "loader/overrides.hpp"

namespace pfx {
namespace {

Size parse_size(const std::string& text) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  if (sides.size() != 2) {
    throw Error(Failure::input, fmt::format("--size takes WxH, such as 128x128; not '{}'", text));
  }
  return {parse_count("--size", std::string(sides[0]), 1, kMaxImageSide),
          parse_count("--size", std::string(sides[1]), 1, kMaxImageSide)};
}

}  // namespace

int parse_count(const std::string& option, const std::string& text, int least, int most) {
  const auto number = parse_integer(text);
  if (!number || *number < least || *number > most) {
    throw Error(Failure::input, fmt::format("{} takes a whole number from {} to {}, not '{}'",
                                            option, least, most, text));
  }
  return static_cast<int>(*number);
}

void add_override(Overrides& overrides, const std::string& path, const std::string& option,
                  const Argument& value) {
  if (value) {
    overrides.push_back(parse_override(path + "=" + *value, option));
  }
}

void SceneOptions::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--set", "PATH=VALUE", "Override a field; list items go by name. Repeatable", &set},
       {"--fps", "N", "Frames a second", &fps},
       {"--seed", "N", "The random seed", &seed},
       {"--limit", "NAME=N", "Raise frames, ticks, births, particles or pixels", &limits},
       jobs_option(jobs)});
}

TakeOptions SceneOptions::take_options() const {
  TakeOptions options{.jobs = parse_jobs(jobs)};
  for (const std::string& change : set) {
    options.overrides.push_back(parse_override(change));
  }
  add_override(options.overrides, "fps", "--fps", fps);
  add_override(options.overrides, "seed", "--seed", seed);
  for (const std::string& limit : limits) {
    set_limit(options.limits, limit);
  }
  return options;
}

void PictureOptions::declare(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--size", "WxH", "Scale the picture to this size; it is never cropped", &size},
                  {"--background", "COLOR", "A colour, or transparent", &background},
                  {"--alpha", "straight|premultiplied|split", "How transparency is stored", &alpha},
                  {"--target-space", "srgb|linear", "The space in which the image will be blended",
                   &target_space},
                  {"--fit", "", "Frame everything visible over the whole duration", &fit}});
}

void PictureOptions::apply(TakeOptions& options) const {
  if (size) {
    options.size = parse_size(*size);
  }
  add_override(options.overrides, "background", "--background", background);
  add_override(options.overrides, "alpha", "--alpha", alpha);
  add_override(options.overrides, "target_space", "--target-space", target_space);
  options.fit = fit;
}

void EncodingOptions::declare(std::vector<Option>& options, bool with_quality) {
  options.push_back({"--compression", "fast|small", "How hard to compress", &compression});
  options.push_back({"--bit-depth", "8|16", "Bits a channel in PNG", &bit_depth});
  if (with_quality) {
    options.push_back({"--quality", "N", "1 to 100, for lossy formats", &quality});
  }
}

OutputOptions EncodingOptions::output_options() const {
  OutputOptions options;
  if (compression && *compression != "fast" && *compression != "small") {
    throw Error(Failure::input, "--compression takes fast or small, not '" + *compression + "'");
  }
  if (bit_depth && *bit_depth != "8" && *bit_depth != "16") {
    throw Error(Failure::input, "--bit-depth takes 8 or 16, not '" + *bit_depth + "'");
  }
  options.compression = compression == "small" ? Compression::small : Compression::fast;
  options.bit_depth = bit_depth == "16" ? 16 : 8;
  if (quality) {
    options.quality = parse_count("--quality", *quality, 1, 100);
  }
  return options;
}

Option jobs_option(Argument& jobs) {
  return {"-j,--jobs", "N", "Threads; by default the cores that may be used", &jobs};
}

int parse_jobs(const Argument& jobs) {
  return jobs ? parse_count("--jobs", *jobs, 1, 1024) : available_cores();
}

Option frames_option(Argument& frames) {
  return {"--frames", "LIST", "Which frames, from 0: 12, 0-29, 0-59x2 or 3,10-12", &frames};
}

std::optional<FrameSelection> parse_frames(const Argument& frames) {
  return frames ? std::optional(FrameSelection(*frames, file_location("--frames"))) : std::nullopt;
}

Option device_option(Argument& device) {
  return {"--device", "auto|software|N", "What draws; 'doctor' lists the numbers", &device};
}

gl::DeviceChoice parse_device(const Argument& device, const std::string& usual) {
  using Kind = gl::DeviceChoice::Kind;
  const std::string text = device.value_or(usual);
  if (text == "auto" || text == "software") {
    return {text == "auto" ? Kind::automatic : Kind::software};
  }
  if (!parse_integer(text)) {
    throw Error(Failure::input, "--device takes auto, software or a number, not '" + text + "'");
  }
  return {Kind::index, parse_count("--device", text, 0, 1023)};
}

Option json_option(bool& json) {
  return {"--json", "", "Print a summary as JSON", &json};
}

Option quiet_option(bool& quiet) {
  return {"-q,--quiet", "", "Show no progress", &quiet};
}

Option strict_option(bool& strict) {
  return {"--strict", "", "Treat warnings as errors", &strict};
}

}  // namespace pfx
