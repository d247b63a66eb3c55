#include "output/sheet/meta/meta.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace pfx {

using MetaWrite = std::vector<MetaFile>(const MetaJob&);
MetaWrite write_json, write_aseprite, write_godot, write_libgdx, write_sparrow, write_css;

namespace {

struct MetaWriter {
  std::string_view name;
  MetaWrite* write;
};

constexpr auto kMetaWriters = std::to_array<MetaWriter>({
    {"json", write_json},
    {"aseprite", write_aseprite},
    {"godot", write_godot},
    {"libgdx", write_libgdx},
    {"sparrow", write_sparrow},
    {"css", write_css},
});

}  // namespace

std::vector<std::string> meta_names() {
  return texts_of(kMetaWriters, &MetaWriter::name);
}

MetaFile MetaJob::file(std::string_view extension, std::string text, size_t page) const {
  return {atlas.file_name(subject, page, extension), std::move(text)};
}

void MetaJob::warn(const std::string& message) const {
  warnings.warning(file_location(atlas.image.string()), message);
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

void MetaJob::refuse(const std::string& message) const {
  throw Error(Failure::input, message, file_location(atlas.image.string()));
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
        std::ranges::move(writer.write({atlas, subject, warnings}), std::back_inserter(files));
      }
    }
  }
  return files;
}

}  // namespace pfx
