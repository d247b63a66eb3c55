#include "output/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "output/names.hpp"

namespace pfx {

bool names_folder(const std::string& out) {
  std::error_code error;
  return !fs::path(out).has_extension() || fs::is_directory(out, error);
}

OutputPattern::OutputPattern(const std::string& out, const OutputOptions& options)
    : options_(options) {
  if (out.empty()) {
    throw Error(Failure::input, "the output's name is empty; give a folder such as -o out/");
  }
  const fs::path path = names_folder(out) ? fs::path(out) / "{name}_####.png" : fs::path(out);
  format_ = &format_of(path);
  check_options(*format_, options);

  const std::string text = path_text(path);
  const size_t name_start = text.size() - path.filename().string().size();
  const std::optional<NumberField> field = find_number_field(path.stem().string());
  if (!field || (is_animation() && field->end - field->start == 1)) {
    after_ = path.extension().string();
    before_ = text.substr(0, text.size() - after_.size());
    return;
  }
  if (is_animation()) {
    throw Error(Failure::input,
                "an animation is one file, so its name takes no frame number; numbered frames can "
                "be " +
                    join_choices(extensions_with(0, false), "or"),
                file_location(out));
  }
  constexpr int kMaxDigits = 20;
  if (field->digits > kMaxDigits) {
    throw Error(Failure::input, fmt::format("a frame number has at most {} digits", kMaxDigits),
                file_location(out));
  }
  digits_ = std::max(static_cast<int>(field->digits), 1);
  before_ = text.substr(0, name_start + field->start);
  after_ = text.substr(name_start + field->end);
  if (before_.ends_with('_') || before_.ends_with('-') || before_.ends_with('.')) {
    separator_ = before_.back();
    before_.pop_back();
  }
}

std::string OutputPattern::expand(std::string_view part, const OutputName& name) const {
  return expand_name(part, name, names_variants(before_) || names_variants(after_));
}

fs::path OutputPattern::file(const OutputName& name, PlaneKind plane, int frame) const {
  const std::string number = is_numbered() ? fmt::format("{:0{}}", frame, digits_) : "";
  return expand(before_, name) + plane->suffix() + separator_ + number + expand(after_, name);
}

std::vector<PlaneKind> OutputPattern::planes(AlphaMode alpha) const {
  std::vector<PlaneKind> planes = data_planes(options_.passes);
  if (std::ranges::count(options_.passes, kColorPlane->pass) > 0) {
    const std::vector<PlaneKind> colors = color_planes(alpha);
    planes.insert(planes.begin(), colors.begin(), colors.end());
  }
  return planes;
}

std::vector<PlaneKind> OutputPattern::data_to_draw() const {
  return planes_to_draw(data_planes(options_.passes));
}

std::optional<fs::path> OutputPattern::ranges_file(const OutputName& name) const {
  if (open_ranges(data_to_draw(), {}, PixelType::u8).empty()) {
    return std::nullopt;
  }
  const std::string rest = after_.substr(0, after_.size() - format_->extension.size());
  return expand(before_, name) + expand(rest, name) + "_passes.json";
}

void OutputPattern::check(const SequenceInfo& info) const {
  const auto refuse = [&](const std::string& message) {
    throw Error(Failure::input, message, file_location(file(info.names(), kColorPlane, 0)));
  };
  if (!is_numbered() && !is_animation() && info.frames.size() > 1) {
    refuse(
        fmt::format("this is one picture, but {} frames are selected; choose one with --frames "
                    "{}, number them with -o {}, or make an animation with -o {} or a sheet "
                    "with 'pfxrender sheet'",
                    info.frames.size(), info.frames[info.frames.size() / 2],
                    shell_word(before_ + "_%04d" + after_), shell_word(before_ + ".apng")));
  }
  if (info.alpha == AlphaMode::split && !format_->has(FileFormat::alpha)) {
    refuse(fmt::format("split alpha needs a format with an alpha channel, and {} has none",
                       format_->extension));
  }
  if (options_.indexed) {
    check_indexable(info, file(info.names(), kColorPlane, 0));
  }
  std::map<std::string, int> images;
  for (const PlaneKind plane : planes(info.alpha)) {
    images[std::string(plane->name)] = plane->channels;
  }
  check_texture_formats(*format_, options_.texture_formats, images);
  const size_t pixel_size = format_->has(FileFormat::floats) ? 8 : options_.bit_depth / 2;
  if (std::max(info.width, info.height) > format_->max_side ||
      pixel_size * info.width * info.height > kMaxEncodedBytes) {
    refuse(fmt::format("{}x{} pixels are too many for this kind of file; lower --size", info.width,
                       info.height));
  }
}

std::vector<fs::path> OutputPattern::files(const SequenceInfo& info) const {
  check(info);
  std::vector<fs::path> result;
  const std::vector<PlaneKind> written = planes(info.alpha);
  for (const int frame : info.frames) {
    for (const PlaneKind plane : written) {
      result.push_back(file(info.names(), plane, frame));
    }
    if (is_animation()) {
      break;
    }
  }
  if (const std::optional<fs::path> ranges = ranges_file(info.names()); ranges && !result.empty()) {
    result.push_back(*ranges);
  }
  return result;
}

std::vector<fs::path> OutputPattern::side_files(const SequenceInfo& info) const {
  std::vector<fs::path> all = files(info);
  if (!names_takes()) {
    std::set<fs::path> spelt;
    for (const int frame : info.frames) {
      spelt.insert(file(info.names(), kColorPlane, frame));
    }
    std::erase_if(all, [&](const fs::path& path) { return spelt.contains(path); });
  }
  return all;
}

std::unique_ptr<Sink> OutputPattern::make_sink(const SequenceInfo& info) const {
  check(info);
  if (format_->has(FileFormat::gas)) {
    throw Error(Failure::input, fmt::format("{} holds a scene's gas, so only 'render' writes it",
                                            format_->extension));
  }
  return is_animation() ? make_animation_sink(files(info), *format_, info, options_)
                        : make_sequence_sink(*this, info);
}

std::vector<int> OutputPattern::frames_to_do(const SequenceInfo& info) const {
  for (const fs::path& target : files(info)) {
    remove_partial(target);
  }
  std::vector<int> frames = info.frames;
  if (!is_animation()) {
    std::erase_if(frames, [&](int frame) { return frame_is_done(*this, info, frame); });
  }
  std::error_code error;
  if (const std::optional<fs::path> ranges = ranges_file(info.names());
      ranges && frames.empty() && !info.frames.empty() && !fs::exists(*ranges, error)) {
    frames.push_back(info.frames.front());
  }
  return frames;
}

}  // namespace pfx
