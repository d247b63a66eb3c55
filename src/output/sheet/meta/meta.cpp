#include "output/sheet/meta/meta.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

struct MetaWriter {
  std::string_view name;
  std::vector<MetaFile> (*write)(const MetaJob&);
};

constexpr std::array<MetaWriter, 6> kMetaWriters{{{"json", write_json},
                                                  {"aseprite", write_aseprite},
                                                  {"godot", write_godot},
                                                  {"libgdx", write_libgdx},
                                                  {"sparrow", write_sparrow},
                                                  {"css", write_css}}};

void check_meta_names(const std::vector<std::string>& wanted) {
  std::vector<std::string> known;
  known.reserve(kMetaWriters.size());
  for (const MetaWriter& writer : kMetaWriters) {
    known.emplace_back(writer.name);
  }
  for (const std::string& name : wanted) {
    if (std::ranges::find(known, name) == known.end()) {
      throw Error(Failure::input, fmt::format("unknown metadata format '{}' (there are {}){}", name,
                                              join(known, ", "), did_you_mean(name, known)));
    }
  }
}

}  // namespace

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
  check_meta_names(wanted);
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
