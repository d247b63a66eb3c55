// Sparrow and Starling XML, also read by HaxeFlixel and Phaser. One file describes one page.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

std::string sub_texture(const AtlasFrame& frame, const SequenceInfo& info) {
  return fmt::format(
      R"(  <SubTexture name="{}" x="{}" y="{}" width="{}" height="{}" frameX="{}" frameY="{}" )"
      R"(frameWidth="{}" frameHeight="{}" pivotX="{:g}" pivotY="{:g}"/>)"
      "\n",
      escape_markup(frame.name), frame.area.x, frame.area.y, frame.area.width, frame.area.height,
      -frame.kept.x, -frame.kept.y, info.width, info.height,
      info.pivot(frame.number).x * info.width, info.pivot(frame.number).y * info.height);
}

/// It must be the file's very name, and a parser takes a bare tab for a space.
std::string image_path(const MetaJob& job, size_t page) {
  const std::string name = job.image(page);
  const std::vector<std::string_view> parts = split(name, '\t');
  if (std::ranges::any_of(parts, [](std::string_view part) { return printable(part) != part; })) {
    job.refuse("XML cannot hold a character of the image's name; rename it");
  }
  return join(texts_of(parts, escape_markup), "&#9;");
}

}  // namespace

bool is_own_sparrow(std::string_view text) {
  const auto is_frame = [](std::string_view line) {
    const size_t name_end = line.find(R"(" x=")");
    return line.starts_with("<SubTexture name=") && name_end != std::string_view::npos &&
           parse_integer(line.substr(name_end - 4, 4)) &&
           line.find(R"(" frameX=")") < line.find(R"(" pivotX=")") &&
           line.find(R"(" pivotY=")") != std::string_view::npos;
  };
  return text.find("\n  <SubTexture name=") != std::string_view::npos &&
         all_lines(text,
                   {R"(<?xml version="1.0" encoding="UTF-8"?>)",
                    "<TextureAtlas imagePath=", "</TextureAtlas>"},
                   is_frame);
}

std::vector<MetaFile> write_sparrow(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  std::string scales;
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    const auto capital = static_cast<char>(fact.word[0] - 'a' + 'A');
    scales += fmt::format(R"( {}{}{}="{:.6f}")", fact.plane->name, capital, fact.word.substr(1),
                          fact.value);
  }
  job.warn_of_even_timing("sparrow");
  std::vector<std::string> elements(atlas.pages.size());
  for (const AtlasAnimation& animation : atlas.animations) {
    for (const AtlasFrame& frame : animation.frames) {
      elements[frame.page] += sub_texture(frame, animation.info);
    }
  }
  std::vector<MetaFile> files;
  for (size_t page = 0; page < elements.size(); ++page) {
    files.push_back(job.file(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                         "<TextureAtlas imagePath=\"{}\"{}>\n{}</TextureAtlas>\n",
                                         image_path(job, page), scales, elements[page]),
                             page));
  }
  return files;
}

}  // namespace pfx
