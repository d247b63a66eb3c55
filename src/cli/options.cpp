#include "cli/options.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "gas/store.hpp"
#include "image/decode.hpp"
#include "loader/overrides.hpp"
#include "output/sheet/engines/engines.hpp"
#include "pipeline/sheet.hpp"

namespace pfx {
namespace {

Size parse_size(const std::string& text) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  const int64_t width = parse_integer(sides.front()).value_or(0);
  const int64_t height = parse_integer(sides.back()).value_or(0);
  if (sides.size() != 2 || std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
    throw Error(Failure::input,
                fmt::format("--size takes WxH, such as 128x128, with sides from 1 to {}; not '{}'",
                            kMaxImageSide, text));
  }
  return {width, height};
}

/// A `sheet:` block with only this field, which checks the option's words.
SheetBlock block_with_list(const std::string& field, const std::string& option,
                           const std::string& list) {
  Diagnostics warnings;
  return sheet_block({.document = Node::map()},
                     {parse_override("sheet." + field + "=" + *as_list(list), option)}, warnings);
}

}  // namespace

void add_override(Overrides& overrides, const std::string& path, const std::string& option,
                  const Argument& value) {
  if (value) {
    overrides.push_back(parse_override(path + "=" + *value, option));
  }
}

void warn_of_idle_option(std::string_view option, const FileFormat& format, Diagnostics& warnings) {
  warnings.warning(
      {}, fmt::format("{} has no effect on a {} file, which holds {}", option, format.extension,
                      format.has(FileFormat::gas) ? "gas and no picture"
                                                  : "linear, premultiplied half floats"));
}

void OpenOptions::declare(std::vector<Option>& options) {
  options.push_back({"--texture", "PATH",
                     "For another tool's effect: an image to use, or a folder or JSON atlas that "
                     "holds those it names; repeatable",
                     &textures});
  options.push_back({"--y-axis", "up|down",
                     "For another tool's effect: where its +Y points (default: as in its runtime)",
                     &y_axis});
  options.push_back({"--clip", "NAME",
                     "For a Godot scene: the animation to play (default: the autoplay one)",
                     &clip});
}

ImportOptions OpenOptions::import_options() const {
  return {{textures.begin(), textures.end()},
          y_axis ? std::optional(y_axis == "up" ? YAxis::up : YAxis::down) : std::nullopt,
          clip,
          engine_effects};
}

void SceneOptions::declare_picture(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--size", "WxH", "Scale the picture to this size; it is never cropped", &size},
                  {"--background", "COLOR", "A colour, or transparent", &background},
                  {"--alpha", "straight|premultiplied|split", "How transparency is stored", &alpha},
                  {"--target-space", "srgb|linear", "The space in which the image will be blended",
                   &target_space},
                  {"--fit", "", "Frame everything visible over the whole duration", &fit}});
}

void SceneOptions::declare_simulation(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--set", "PATH=VALUE", "Override a field; list items go by name. Repeatable", &set},
       {"--param", "NAME=VALUE", "Set one of the scene's params. Repeatable", &params},
       {"--variant", "NAME", "Only these variants or combinations; * is a wildcard. Repeatable",
        &variants},
       {"--engine-effects", "", "Take a folder's Godot and Unity effects, even beside YAML scenes",
        &engine_effects},
       {"--fps", "N", "Frames a second", &fps},
       {"--seed", "N", "The random seed", &seed},
       {"--limit", "NAME=N", "Raise frames, ticks, births, particles, pixels, cells or takes",
        &limits},
       {"--cache", "DIR", "Keep frames and solved volumes here, and use those that are", &cache},
       {"--cache-size",
        "MB",
        "The most that the cache keeps; 4096",
        &cache_size,
        false,
        {1, INT32_MAX}},
       jobs_option(jobs)});
  declare(options);
}

SceneRequest SceneOptions::request() const {
  TakeOptions takes{.size = size ? std::optional(parse_size(*size)) : std::nullopt,
                    .frames = parse_frames(frames),
                    .fit = fit,
                    .jobs = jobs.value_or(available_cores())};
  takes.variants = variants;
  for (const std::string& parameter : params) {
    takes.overrides.push_back(parse_override(parameter, "--param"));
    takes.overrides.back().key.insert(0, "params.");
  }
  for (const std::string& change : set) {
    takes.overrides.push_back(parse_override(change));
  }
  add_override(takes.overrides, "fps", "--fps", fps);
  add_override(takes.overrides, "seed", "--seed", seed);
  add_override(takes.overrides, "background", "--background", background);
  add_override(takes.overrides, "alpha", "--alpha", alpha);
  add_override(takes.overrides, "target_space", "--target-space", target_space);
  for (const std::string& limit : limits) {
    set_limit(takes.limits, limit);
  }
  if (cache) {
    if (std::error_code error;
        cache->empty() || (fs::exists(*cache, error) && !fs::is_directory(*cache, error))) {
      throw Error(Failure::input, fmt::format("--cache takes a folder, not '{}'", *cache));
    }
    takes.cache =
        std::make_shared<CacheFolder>(*cache, uint64_t{1'000'000} * cache_size.value_or(4096));
    takes.solving.store = std::make_shared<GasStore>(takes.cache);
  } else if (cache_size) {
    throw Error(Failure::input, "--cache-size has no effect without --cache");
  }
  return {paths, import_options(), takes};
}

void SceneOptions::warn_if_idle(const FileFormat& format, Diagnostics& warnings) const {
  const bool is_gas = format.has(FileFormat::gas);
  const bool is_light = format.has(FileFormat::floats);
  for (const auto& [option, is_idle] :
       {std::pair("--size", is_gas && size),
        {"--background", is_gas && background},
        {"--fit", is_gas && fit},
        {"--alpha", (is_gas && alpha) || (is_light && alpha == "straight")},
        {"--target-space", (is_gas && target_space) || (is_light && target_space == "srgb")}}) {
    if (is_idle) {
      warn_of_idle_option(option, format, warnings);
    }
  }
}

void EncodingOptions::warn_if_idle(const FileFormat& format, Diagnostics& warnings) const {
  if (bit_depth == "8" && (format.has(FileFormat::floats) || format.has(FileFormat::gas))) {
    warn_of_idle_option("--bit-depth 8", format, warnings);
  }
}

void EncodingOptions::declare(std::vector<Option>& options, bool with_quality) {
  options.push_back({"--compression", "fast|small", "How hard to compress", &compression});
  options.push_back({"--bit-depth", "8|16", "Bits a channel in PNG", &bit_depth});
  options.push_back({"--texture-format",
                     "LIST",
                     "For .dds and .ktx2: of " + join_choices(texture_format_names(), "and") +
                         ", or IMAGE=FORMAT for one image",
                     &texture_format,
                     false,
                     {},
                     texture_format_names()});
  if (with_quality) {
    const std::string formats = join_choices(extensions_with(FileFormat::quality), "and");
    options.push_back({"--quality", "N", "1 to 100, for " + formats, &quality, false, {1, 100}});
  }
}

OutputOptions EncodingOptions::output_options() const {
  OutputOptions options{compression == "small" ? Compression::small : Compression::fast,
                        bit_depth == "16" ? 16 : 8, quality};
  if (texture_format) {
    options.texture_formats =
        format_choices(block_with_list("texture_format", "--texture-format", *texture_format));
  }
  return options;
}

void LayoutOptions::declare(std::vector<Option>& options) {
  const std::string formats = "Of " + join_choices(meta_names(), "and") + "; or none";
  options.insert(
      options.end(),
      {{"--engine",
        "NAME",
        "Also write what " + join_choices(engine_names(), "or") + " needs to play it",
        &engine,
        false,
        {},
        engine_names()},
       {"--grid", "CxR", "Columns and rows of each animation", &grid},
       {"--padding", "N", "Empty pixels around each frame", &padding},
       {"--extrude", "N", "Repeat each frame's edge outward", &extrude},
       {"--pot", "", "Make the sides powers of two", &pot},
       {"--pack", "", "Trim frames, merge identical ones and pack them", &pack},
       {"--max-size", "N", "The longest side of a page", &max_size},
       {"--corners", "N", "Give each frame a tight outline of 4 to 16 corners", &corners},
       {"--meta", "LIST", formats, &meta, false, {}, meta_names()}});
}

void LayoutOptions::add_overrides(Overrides& overrides) const {
  add_override(overrides, "sheet.engine", "--engine", engine);
  add_override(overrides, "sheet.corners", "--corners", corners);
  add_override(overrides, "sheet.grid", "--grid", grid);
  add_override(overrides, "sheet.padding", "--padding", padding);
  add_override(overrides, "sheet.extrude", "--extrude", extrude);
  add_override(overrides, "sheet.pot", "--pot", pot ? Argument("true") : std::nullopt);
  add_override(overrides, "sheet.pack", "--pack", pack ? Argument("true") : std::nullopt);
  add_override(overrides, "sheet.max_size", "--max-size", max_size);
  add_override(overrides, "sheet.meta", "--meta", meta == "none" ? "[]" : as_list(meta));
}

Argument as_list(const Argument& words) {
  return words ? Argument("[" + *words + "]") : std::nullopt;
}

Option directions_option(std::optional<int>& directions) {
  return {"--directions", "N",   "Turn the effect N times, as NAME_d0, NAME_d1...",
          &directions,    false, {1, 360}};
}

void add_directions(Overrides& overrides, std::optional<int> directions) {
  if (directions) {
    add_override(overrides, "sheet.directions", "--directions", std::to_string(*directions));
  }
}

Option indexed_option(bool& indexed) {
  return {"--indexed", "", "Write indexed PNG, in the order of the scene's palette", &indexed};
}

Option pass_option(Argument& pass) {
  return {"--pass", "LIST",      "Of " + join_choices(pass_names(), "and"), &pass, false,
          {},       pass_names()};
}

std::vector<std::string> parse_passes(const std::string& list) {
  return block_with_list("pass", "--pass", list).pass;
}

Option jobs_option(std::optional<int>& jobs) {
  return {"-j,--jobs", "N",   "Threads; by default the cores that may be used",
          &jobs,       false, {1, 1024}};
}

Option frames_option(Argument& frames) {
  return {"--frames", "LIST", "Which frames, from 0: 12, 0-29, 0-59x2 or 3,10-12", &frames};
}

std::optional<FrameSelection> parse_frames(const Argument& frames) {
  return frames ? std::optional(FrameSelection(*frames, file_location("--frames"))) : std::nullopt;
}

Option device_option(Argument& device) {
  const std::string help = "What draws; 'doctor' lists the numbers";
  return {"--device", "auto|software|software-gl|N", help, &device, false, {0, 1023}};
}

DeviceChoice parse_device(const Argument& device, const std::string& usual) {
  using Kind = DeviceChoice::Kind;
  const std::string text = device.value_or(usual);
  if (const std::optional<int64_t> index = parse_integer(text)) {
    return {Kind::index, static_cast<int>(*index)};
  }
  return {text == "auto" ? Kind::automatic : Kind::software, 0, text == "software-gl", !device};
}

Option watch_option(bool& watch) {
  return {"--watch", "", "Render again whenever an input is saved, until Ctrl-C", &watch};
}

Option json_option(bool& json) {
  return {"--json", "", "Print a summary as JSON", &json};
}

Option quiet_option(bool& quiet) {
  return {"-q,--quiet", "", "Show no progress", &quiet};
}

Option force_option(bool& force) {
  return {"--force", "", "Also replace files that pfxrender did not write", &force};
}

Option strict_option(bool& strict) {
  return {"--strict", "", "Treat warnings as errors", &strict};
}

}  // namespace pfx
