#include "output/sheet/meta/meta.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "output/frame_record.hpp"
#include "output/sheet/engines/engines.hpp"

namespace pfx {

using MetaWrite = std::vector<MetaFile>(const MetaJob&);
MetaWrite write_json, write_aseprite, write_godot, write_libgdx, write_sparrow, write_css;
using MetaTest = bool(std::string_view text);
MetaTest is_own_json, is_own_godot, is_own_libgdx, is_own_sparrow, is_own_css;

namespace {

struct MetaWriter {
  std::string_view name;
  std::string_view extension;
  MetaWrite* write;
  MetaTest* is_own;
};

constexpr auto kMetaWriters = std::to_array<MetaWriter>({
    {"json", ".json", write_json, is_own_json},
    {"aseprite", ".aseprite.json", write_aseprite, is_own_json},
    {"godot", ".tres", write_godot, is_own_godot},
    {"libgdx", ".atlas", write_libgdx, is_own_libgdx},
    {"sparrow", ".xml", write_sparrow, is_own_sparrow},
    {"css", ".css", write_css, is_own_css},
});

/// No string of JSON can hold it, since its quotes would be escaped.
constexpr std::string_view kChecksumKey = R"("pfxrender_checksum": ")";
constexpr size_t kChecksumDigits = 16;

/// Where its digits are, and what they should be.
std::pair<size_t, std::string> checksum_of(std::string text) {
  const size_t key = text.find(kChecksumKey);
  if (key == std::string::npos) {
    return {0, ""};
  }
  const size_t place = key + kChecksumKey.size();
  text.erase(place, kChecksumDigits);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  return {place, to_hex(hash_bytes(text))};
}

}  // namespace

std::string with_checksum(std::string text) {
  const auto [place, digits] = checksum_of(text);
  return text.replace(place, digits.size(), digits);
}

bool matches_checksum(std::string_view text) {
  const auto [place, digits] = checksum_of(std::string(text));
  return !digits.empty() && text.substr(place).starts_with(digits);
}

std::vector<std::string> meta_names() {
  return texts_of(kMetaWriters, &MetaWriter::name);
}

std::vector<std::string> meta_extensions() {
  return texts_of(kMetaWriters, &MetaWriter::extension);
}

bool is_own_metadata(const fs::path& file, std::string_view text) {
  const auto* writer =
      std::ranges::find(kMetaWriters, file.extension().string(), &MetaWriter::extension);
  return writer != kMetaWriters.end() && writer->is_own(text);
}

bool all_lines(std::string_view text, std::initializer_list<std::string_view> starts,
               const std::function<bool(std::string_view line)>& is_allowed) {
  return std::ranges::all_of(split(text, '\n'), [&](std::string_view line) {
    line = trim(line);
    return line.empty() || is_allowed(line) ||
           std::ranges::any_of(starts,
                               [&](std::string_view start) { return line.starts_with(start); });
  });
}

MetaFile MetaJob::file(std::string text, size_t page) const {
  return {atlas.file_name(subject, page, extension), std::move(text)};
}

std::string MetaJob::earlier(const std::string& name) const {
  const fs::path path = atlas.image.parent_path() / name;
  std::error_code error;
  std::string text = fs::is_regular_file(path, error) ? read_file(path, kMaxFrameFileSize) : "";
  std::erase(text, '\r');
  return text;
}

void MetaJob::warn(const std::string& message) const {
  warnings.warning(file_location(atlas.image), message);
}

void MetaJob::warn_of_loss(std::string_view format, const std::string& what,
                           std::initializer_list<std::string_view> holders) const {
  if (std::ranges::find_first_of(atlas.options.meta, holders) == atlas.options.meta.end()) {
    warn(fmt::format("{0} metadata cannot hold {1}; use --meta {0},json", format, what));
  }
}

void MetaJob::warn_of_even_timing(std::string_view format) const {
  if (!std::ranges::all_of(atlas.animations, &Playback::is_even, &AtlasAnimation::playback)) {
    warn_of_loss(format, "the durations that 'time_curve' gives the frames",
                 {"json", "aseprite", "godot", "css"});
  }
}

void MetaJob::warn_of_zoom(std::string_view format) const {
  if (atlas.is_zoomed()) {
    warn_of_loss(format, "the scale that undoes each frame's zoom", {"json", "aseprite"});
  }
}

void MetaJob::need_png(std::string_view user) const {
  if (extension_of(atlas.image) != ".png") {
    refuse(fmt::format("{} needs a PNG sheet; end its name with .png", user));
  }
}

void MetaJob::need_one_page(std::string_view user) const {
  if (atlas.pages.size() > 1) {
    refuse(
        fmt::format("{} describes one page, and this sheet needs {}; raise --max-size, or "
                    "lower --size",
                    user, atlas.pages.size()));
  }
}

void MetaJob::refuse(const std::string& message) const {
  throw Error(Failure::input, message, file_location(atlas.image));
}

std::vector<MetaFile> write_metadata(const Atlas& atlas, Diagnostics& warnings) {
  const std::vector<std::string>& wanted = atlas.options.meta;
  // An engine loads the two halves of a split sheet as two atlases. The other passes share the
  // colour's coordinates, and need no file of their own unless they stand alone.
  const std::span subjects(atlas.images.data(),
                           atlas.options.color ? color_planes(atlas.alpha()).size() : 1);
  std::vector<MetaFile> files;
  for (const MetaWriter& writer : kMetaWriters) {
    if (std::ranges::find(wanted, writer.name) != wanted.end()) {
      for (const SheetImage& subject : subjects) {
        std::ranges::move(writer.write({atlas, subject, writer.extension, warnings}),
                          std::back_inserter(files));
      }
    }
  }
  std::ranges::move(write_engine_files({atlas, atlas.images.front(), "", warnings}),
                    std::back_inserter(files));
  return files;
}

}  // namespace pfx
