// A libGDX texture atlas, in the syntax of 1.9.13 and later.
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

/// The format has no quoting: a line with a colon is a field, and lines are trimmed.
const std::string& libgdx_name(const MetaJob& job, const std::string& name) {
  if (name.empty() || name.find_first_of(":\r\n") != std::string::npos || trim(name) != name) {
    job.refuse(
        fmt::format("libgdx metadata cannot hold the name '{}': it allows no colon, line "
                    "break or space at either end; rename it",
                    name));
  }
  return name;
}

std::string libgdx_region(const MetaJob& job, const AtlasFrame& frame, const SequenceInfo& info) {
  const int below = info.height - frame.kept.y - frame.kept.height;
  return fmt::format("{}\nindex:{}\nbounds:{},{},{},{}\noffsets:{},{},{},{}\n",
                     libgdx_name(job, info.name), frame.number, frame.area.x, frame.area.y,
                     frame.area.width, frame.area.height, frame.kept.x, below, info.width,
                     info.height);
}

}  // namespace

// libGDX's own packer leaves out what has its default, as the format and the repeat do here.
bool is_own_libgdx(std::string_view text) {
  const std::vector<std::string> lines = texts_of(split(text.substr(0, 4096), '\n'), trim);
  return lines.size() > 7 && lines[2] == "format:RGBA8888" && lines[3] == "filter:Linear,Linear" &&
         lines[4] == "repeat:none" && lines[5].starts_with("pma:") &&
         lines[7].starts_with("index:");
}

std::vector<MetaFile> write_libgdx(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  std::vector<std::string> pages;
  for (size_t page = 0; page < atlas.pages.size(); ++page) {
    pages.push_back(
        fmt::format("{}\nsize:{},{}\nformat:RGBA8888\nfilter:Linear,Linear\nrepeat:none\npma:{}\n",
                    libgdx_name(job, job.image(page)), atlas.pages[page].width,
                    atlas.pages[page].height, atlas.alpha() == AlphaMode::premultiplied));
  }
  for (const AtlasAnimation& animation : atlas.animations) {
    for (const AtlasFrame& frame : animation.frames) {
      pages[frame.page] += libgdx_region(job, frame, animation.info);
    }
  }
  for (const auto& [plane, range] : atlas.ranges) {
    job.warn_of_loss("libgdx", fmt::format("the {} pass's scale", plane->name),
                     {"json", "aseprite", "godot", "sparrow", "css"});
  }
  job.warn_of_even_timing("libgdx");
  job.warn_of_zoom("libgdx");
  return {job.file(join(pages, "\n"))};
}

}  // namespace pfx
