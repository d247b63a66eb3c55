// Sparrow and Starling XML, also read by HaxeFlixel and Phaser. One file describes one page.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

void add_sub_texture(pugi::xml_node sheet, const AtlasFrame& frame, const SequenceInfo& info) {
  pugi::xml_node element = sheet.append_child("SubTexture");
  element.append_attribute("name") = printable(frame.name).c_str();
  element.append_attribute("x") = frame.area.x;
  element.append_attribute("y") = frame.area.y;
  element.append_attribute("width") = frame.area.width;
  element.append_attribute("height") = frame.area.height;
  element.append_attribute("frameX") = -frame.kept.x;
  element.append_attribute("frameY") = -frame.kept.y;
  element.append_attribute("frameWidth") = info.width;
  element.append_attribute("frameHeight") = info.height;
  element.append_attribute("pivotX").set_value(info.pivot(frame.number).x * info.width, 6);
  element.append_attribute("pivotY").set_value(info.pivot(frame.number).y * info.height, 6);
}

void start_sheet(pugi::xml_document& document, const MetaJob& job, size_t page) {
  const std::string image = job.image(page);
  if (std::ranges::any_of(split(image, '\t'),
                          [](std::string_view part) { return printable(part) != part; })) {
    job.refuse("XML cannot hold a character of the image's name; rename it");
  }
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node sheet = document.append_child("TextureAtlas");
  sheet.append_attribute("imagePath") = image.c_str();
  for (const RangeFact& fact : range_facts(job.atlas.ranges)) {
    const auto capital = static_cast<char>(fact.word[0] - 'a' + 'A');
    sheet.append_attribute(
        fmt::format("{}{}{}", fact.plane->name, capital, fact.word.substr(1)).c_str()) =
        fmt::format("{:.6f}", fact.value).c_str();
  }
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
  job.warn_of_even_timing("sparrow");
  job.warn_of_zoom("sparrow");
  std::vector<pugi::xml_document> pages(job.atlas.pages.size());
  for (size_t page = 0; page < pages.size(); ++page) {
    start_sheet(pages[page], job, page);
  }
  for (const AtlasAnimation& animation : job.atlas.animations) {
    for (const AtlasFrame& frame : animation.frames) {
      add_sub_texture(pages[frame.page].document_element(), frame, animation.info);
    }
  }
  std::vector<MetaFile> files;
  for (const pugi::xml_document& page : pages) {
    std::ostringstream text;
    page.save(text, "  ");
    files.push_back(job.file(text.str(), files.size()));
  }
  return files;
}

}  // namespace pfx
