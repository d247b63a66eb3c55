// A Godot 4 SpriteFrames resource.
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

std::string godot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') {
      quoted += '\\';
    }
    quoted += c == '\n' ? 'n' : c;
  }
  return quoted + '"';
}

std::string atlas_texture(const AtlasFrame& frame, const SequenceInfo& info, size_t id) {
  return fmt::format(
      "[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\n"
      "atlas = ExtResource(\"page_{}\")\n"
      "region = Rect2({}, {}, {}, {})\n"
      "margin = Rect2({}, {}, {}, {})\n"
      "filter_clip = true\n\n",
      id, frame.page, frame.area.x, frame.area.y, frame.area.width, frame.area.height, frame.kept.x,
      frame.kept.y, info.width - frame.kept.width, info.height - frame.kept.height);
}

}  // namespace

std::vector<MetaFile> write_godot(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  std::string parts;
  for (size_t page = 0; page < atlas.pages.size(); ++page) {
    parts += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"page_{}\"]\n",
                         godot_string(job.image(page)), page);
  }
  parts += '\n';
  std::vector<std::string> animations;
  std::vector<std::string> offsets;
  std::vector<std::string> angles;
  size_t id = 0;
  for (const AtlasAnimation& animation : atlas.animations) {
    const SequenceInfo& info = animation.info;
    std::vector<std::string> frames;
    for (const AtlasFrame& frame : animation.frames) {
      parts += atlas_texture(frame, info, id);
      const double length = animation.playback.length(frames.size());
      frames.push_back(
          fmt::format("{{\n\"duration\": {},\n\"texture\": SubResource(\"frame_{}\")\n}}",
                      length == 1 ? "1.0" : fmt::format("{:.6f}", length), id++));
    }
    animations.push_back(fmt::format(
        "{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:.6f}\n}}",
        join(frames, ", "), info.loop, godot_string(info.name), animation.playback.fps()));
    if (info.angle) {
      angles.push_back(fmt::format("{}: {:.6f}", godot_string(info.name), *info.angle));
    }
    // SpriteFrames has no pivot. This is the `offset` that puts it on a centred sprite's origin.
    offsets.push_back(fmt::format("{}: Vector2({:.3f}, {:.3f})", godot_string(info.name),
                                  (0.5 - info.pivot_x) * info.width,
                                  (0.5 - info.pivot_y) * info.height));
  }
  std::string text = fmt::format(
      "[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n{}"
      "[resource]\nanimations = [{}]\nmetadata/offsets = {{\n{}\n}}\n",
      atlas.pages.size() + id + 1, parts, join(animations, ", "), join(offsets, ",\n"));
  if (!angles.empty()) {
    text += fmt::format("metadata/angles = {{\n{}\n}}\n", join(angles, ",\n"));
  }
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    text += fmt::format("metadata/{} = {:.6f}\n", fact.key(), fact.value);
  }
  return {job.file(".tres", std::move(text))};
}

}  // namespace pfx
