#include "output/sheet/meta/meta.hpp"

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
  return {atlas.file_name(plane, page, extension), std::move(text)};
}

void MetaJob::warn(const std::string& message) const {
  warnings.warning(file_location(atlas.image.string()), message);
}

void MetaJob::refuse(const std::string& message) const {
  throw Error(Failure::input, message, file_location(atlas.image.string()));
}

std::vector<MetaFile> write_metadata(const Atlas& atlas, Diagnostics& warnings) {
  const std::vector<std::string>& wanted = atlas.options.meta;
  // An engine loads the two halves of a split sheet as two atlases. The other passes share the
  // colour's coordinates, and need no file of their own unless they stand alone.
  const std::vector<PlaneKind> planes =
      atlas.options.color ? color_planes(atlas.alpha()) : std::vector{atlas.planes.front()};
  std::vector<MetaFile> files;
  for (const MetaWriter& writer : kMetaWriters) {
    if (std::ranges::find(wanted, writer.name) != wanted.end()) {
      for (const PlaneKind plane : planes) {
        std::ranges::move(writer.write({atlas, plane, warnings}), std::back_inserter(files));
      }
    }
  }
  return files;
}

}  // namespace pfx
