// A page's file name follows a blank line. Each line with no colon after it names a region, and the
// `key: values` lines below either describe it.
#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "importers/syntax/parsers.hpp"
#include "importers/textures/atlas.hpp"

namespace pfx::importers {
namespace {

struct GdxRegion {
  struct Entry {
    std::string_view text;
    Location where;
  };

  std::string_view name;
  Location where;
  fs::path page;
  std::map<std::string, Entry> entries;

  /// Two numbers of the entry that has four, or else those of the older one that has two.
  [[nodiscard]] std::optional<Size> pair(const char* four, size_t first, const char* two) const {
    const bool is_new = entries.contains(four);
    const auto found = entries.find(is_new ? four : two);
    if (found == entries.end()) {
      return std::nullopt;
    }
    const std::vector<std::string_view> words = split(found->second.text, ',');
    Size value(-1);
    for (int i = 0; i < 2 && words.size() == (is_new ? 4 : 2); ++i) {
      const int64_t number = parse_integer(trim(words[(is_new ? first : 0) + i])).value_or(-1);
      value[i] = number < 0 || number > kMaxTextureSide ? -1 : static_cast<int>(number);
    }
    if (std::min(value.x, value.y) < 0) {
      throw Error(Failure::input,
                  fmt::format("'{}' must be {} whole numbers from 0 to {}", found->first,
                              is_new ? 4 : 2, kMaxTextureSide),
                  found->second.where);
    }
    return value;
  }

  [[nodiscard]] int turns() const {
    const auto found = entries.find("rotate");
    const std::string word = found == entries.end() ? "0" : lower_case(found->second.text);
    if (word == "true" || word == "90") {
      return 3;
    }
    if (word != "false" && word != "0") {
      throw Error(Failure::input, "'rotate' must be true, false, 0 or 90", found->second.where);
    }
    return 0;
  }

  [[nodiscard]] AtlasFrame frame() const {
    const std::optional<Size> corner = pair("bounds", 0, "xy");
    const std::optional<Size> extent = pair("bounds", 2, "size");
    if (!corner || !extent) {
      throw Error(Failure::input,
                  fmt::format("region '{}' needs 'bounds', or 'xy' and 'size'", name), where);
    }
    const Size whole = pair("offsets", 2, "orig").value_or(*extent);
    const Size from_bottom = pair("offsets", 0, "offset").value_or(Size(0));
    return {page,
            {corner->x, corner->y, extent->x, extent->y},
            turns(),
            {from_bottom.x, std::max(whole.y - extent->y - from_bottom.y, 0)},
            whole};
  }
};

bool names_a_page(std::string_view line) {
  const std::string extension = extension_of(line);
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

}  // namespace

AtlasFrames read_libgdx_atlas(std::string_view text, const fs::path& path) {
  const auto source = make_source(text, path_text(path));
  std::vector<GdxRegion> regions;
  fs::path page;
  bool after_blank = true;
  bool in_region = false;
  int number = 0;
  for (const std::string_view raw : split(source->text, '\n')) {
    const std::string_view line = trim(raw);
    const Location where{source, ++number, 1};
    if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      if (in_region) {
        regions.back().entries[lower_case(trim(line.substr(0, colon)))] = {
            trim(line.substr(colon + 1)), where};
      }
    } else if (!line.empty()) {
      // A stray blank line before a region does not make it a page.
      in_region = !page.empty() && !(after_blank && names_a_page(line));
      if (in_region) {
        regions.push_back({line, where, page, {}});
      } else {
        page = path.parent_path() / fs::path(line).filename();
      }
    }
    after_blank = line.empty();
  }
  if (regions.empty()) {
    throw Error(Failure::input, "this atlas has no region", file_location(path));
  }
  AtlasFrames frames;
  for (const GdxRegion& region : regions) {
    const std::string name = lower_case(region.name);
    frames.emplace(name, region.frame());
    // The packer takes the number off the name of a file such as puff_2.png.
    if (const auto index = region.entries.find("index"); index != region.entries.end()) {
      frames.emplace(fmt::format("{}_{}", name, index->second.text), region.frame());
    }
  }
  return frames;
}

}  // namespace pfx::importers
