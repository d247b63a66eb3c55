#include "importers/textures/atlas.hpp"

#include "importers/syntax/parsers.hpp"
#include "importers/syntax/value.hpp"

namespace pfx::importers {
namespace {

Size pixel_pair(const Value& pair, const char* first, const char* second) {
  const Size value(pair.need(first).number(), pair.need(second).number());
  if (std::min(value.x, value.y) < 0 || std::max(value.x, value.y) > kMaxTextureSide) {
    pair.fail("must be from 0 to " + std::to_string(kMaxTextureSide));
  }
  return value;
}

AtlasFrame read_frame(const Value& entry, const fs::path& page) {
  const Size corner = pixel_pair(entry.need("frame"), "x", "y");
  const Size extent = pixel_pair(entry["frame"], "w", "h");
  const Value whole = entry["sourceSize"];
  return {page,
          {corner.x, corner.y, extent.x, extent.y},
          entry["rotated"].flag() ? 1 : 0,
          pixel_pair(entry["spriteSourceSize"], "x", "y"),
          whole ? pixel_pair(whole, "w", "h") : extent};
}

}  // namespace

AtlasFrames read_atlas(std::string_view json, const fs::path& path) {
  const Node tree = parse_json(make_source(json, path_text(path)));
  Diagnostics problems;
  Document document(tree, problems);
  const Value root = document.root();
  const Value listed = root.need("frames");
  const fs::path page =
      path.parent_path() / fs::path(root.need("meta").need("image").text()).filename();
  AtlasFrames frames;
  if (listed.is_list()) {
    for (const Value& entry : listed.items()) {
      frames[entry.need("filename").word()] = read_frame(entry, page);
    }
  } else if (const Node* by_name = tree.find("frames")) {
    for (const Node::Entry& entry : by_name->entries) {
      frames[lower_case(entry.key)] = read_frame(listed[entry.key], page);
    }
  }
  problems.throw_if_errors();
  return frames;
}

Image8 cut_frame(const AtlasFrame& frame, const Image8& page) {
  const Rect& area = frame.area;
  const Size stored =
      frame.turns != 0 ? Size(area.height, area.width) : Size(area.width, area.height);
  if (area.empty() || area.x + stored.x > page.width || area.y + stored.y > page.height) {
    throw Error(Failure::input, "the frame lies outside its atlas");
  }
  // Packers round the trimmed area outward, at times past the frame's stated size.
  Image8 image(std::max(frame.size.x, frame.offset.x + area.width),
               std::max(frame.size.y, frame.offset.y + area.height));
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      image.at(frame.offset.x + x, frame.offset.y + y) =
          frame.turns == 1   ? page.at(area.x + area.height - 1 - y, area.y + x)
          : frame.turns == 3 ? page.at(area.x + y, area.y + area.width - 1 - x)
                             : page.at(area.x + x, area.y + y);
    }
  }
  return image;
}

}  // namespace pfx::importers
