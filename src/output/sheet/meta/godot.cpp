// A Godot 4 SpriteFrames resource.
#include <fmt/core.h>

#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/layout.hpp"
#include "output/sheet/meta/godot_text.hpp"

namespace pfx {
namespace {

/// SpriteFrames has no pivot, and one offset must serve a whole animation. So its frames stand on a
/// canvas with their pivots on one point. If the pivot does not move, that canvas is the frame. One
/// that is centred on the pivot needs no offset at all.
struct PivotCanvas {
  PivotCanvas(const SequenceInfo& info, bool is_centred) {
    const auto along = [&](double Pivot::*part, int side) {
      double before = -HUGE_VAL;
      double after = -HUGE_VAL;
      for (const int frame : info.frames) {
        const Pivot& pivot = info.pivot(frame);
        before = std::max(before, pivot.*part * side * pivot.scale);
        after = std::max(after, (1 - pivot.*part) * side * pivot.scale);
      }
      const double length =
          std::ceil((is_centred ? 2 * std::max(before, after) : before + after) - 1e-6);
      return std::pair(is_centred ? length / 2 : before, length);
    };
    std::tie(x, width) = along(&Pivot::x, info.width);
    std::tie(y, height) = along(&Pivot::y, info.height);
  }

  double x = 0;  ///< of the pivot, in pixels
  double y = 0;
  double width = 0;
  double height = 0;
};

/// `filter_clip` keeps the neighbours out, but on a large page it also shifts the outermost texels.
/// So it is only for frames that touch.
std::string atlas_texture(const Atlas& atlas, const AtlasFrame& frame, const SequenceInfo& info,
                          const PivotCanvas& canvas, size_t id) {
  const Pivot& pivot = info.pivot(frame.number);
  return fmt::format(
      "[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\n"
      "atlas = ExtResource(\"page_{}\")\n"
      "region = Rect2({}, {}, {}, {})\n"
      "margin = Rect2({:.9g}, {:.9g}, {:.9g}, {:.9g})\n"
      "{}\n",
      id, frame.page, frame.area.x, frame.area.y, frame.area.width, frame.area.height,
      frame.kept.x + (canvas.x - pivot.x * info.width),
      frame.kept.y + (canvas.y - pivot.y * info.height), canvas.width - frame.kept.width,
      canvas.height - frame.kept.height,
      padding_of(atlas) + atlas.options.extrude == 0 ? "filter_clip = true\n" : "");
}

/// For a frame that is zoomed or has an outline, which an AtlasTexture cannot show.
std::string mesh_texture(const AtlasFrame& frame, const SequenceInfo& info, const PageSize& page,
                         const PivotCanvas& canvas, size_t id) {
  constexpr uint64_t kFlatWithUvs = 1 | 1 << 4 | 1 << 25 | uint64_t{1} << 35;
  const Pivot& pivot = info.pivot(frame.number);
  const Polygon shape = frame.shape();
  std::vector<float> places;
  std::vector<float> uvs;
  for (size_t i = 2; i < shape.size(); ++i) {
    for (const glm::dvec2& corner : {shape[0], shape[i - 1], shape[i]}) {
      const glm::vec2 place(canvas.x + (corner.x - pivot.x * info.width) * pivot.scale,
                            canvas.y + (corner.y - pivot.y * info.height) * pivot.scale);
      const glm::vec2 uv((corner.x - frame.kept.x + frame.area.x) / page.width,
                         (corner.y - frame.kept.y + frame.area.y) / page.height);
      places.insert(places.end(), {place.x, place.y});
      uvs.insert(uvs.end(), {uv.x, uv.y});
    }
  }
  return fmt::format(
      "[sub_resource type=\"ArrayMesh\" id=\"frame_{0}_mesh\"]\n"
      "_surfaces = [{{\n\"2d\": true,\n\"aabb\": AABB(0, 0, 0, {1}, {2}, 0),\n"
      "\"attribute_data\": {3},\n\"format\": {4},\n\"primitive\": 3,\n"
      "\"vertex_count\": {5},\n\"vertex_data\": {6}\n}}]\n\n"
      "[sub_resource type=\"MeshTexture\" id=\"frame_{0}\"]\n"
      "mesh = SubResource(\"frame_{0}_mesh\")\n"
      "base_texture = ExtResource(\"page_{7}\")\n"
      "image_size = Vector2({1}, {2})\n\n",
      id, canvas.width, canvas.height, godot_floats(uvs), kFlatWithUvs, places.size() / 2,
      godot_floats(places), frame.page);
}

constexpr std::string_view kGodotChecksum = "metadata/pfxrender_checksum";

/// Of what an artist changes in Godot's editor. It stays when Godot only saves the file again,
/// which sorts the lines and spells numbers in its own way.
std::string checksum_line(std::string_view text) {
  uint64_t sum = 0;
  for (const std::string& line : texts_of(split(text, '\n'), trim)) {
    if (line.starts_with(R"("speed": )")) {
      sum += hash_bytes(fmt::format("{:.3g}", parse_number(trim(line.substr(8))).value_or(0)));
    } else if (line.starts_with(R"("loop": )") || line.starts_with(R"("texture": )")) {
      sum += hash_bytes(line);
    } else if (line.starts_with("metadata/") && !line.starts_with(kGodotChecksum)) {
      sum += hash_bytes(line.substr(0, line.find(' ')));
    }
  }
  return fmt::format("{} = \"{}\"", kGodotChecksum, to_hex(sum));
}

}  // namespace

// Godot keeps these ids when it saves the file again, and gives others to frames that were added.
bool is_own_godot(std::string_view text) {
  return text.find("metadata/offsets = {") != std::string_view::npos &&
         text.find(R"(id="frame_0")") != std::string_view::npos &&
         all_lines(text, {}, [&](std::string_view line) {
           return line.starts_with("[sub_resource ")
                      ? attribute_of(line, "id").starts_with("frame_")
                      : !line.starts_with(kGodotChecksum) || line == checksum_line(text);
         });
}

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
  std::vector<std::string> tints;
  size_t id = 0;
  size_t steps = atlas.pages.size() + 1;
  for (const AtlasAnimation& animation : atlas.animations) {
    const SequenceInfo& info = animation.info;
    const PivotCanvas canvas(info, atlas.options.engine == find_engine("godot"));
    const bool is_mesh = info.zooms || atlas.options.corners > 0;
    std::vector<std::string> frames;
    for (const AtlasFrame& frame : animation.frames) {
      parts += is_mesh ? mesh_texture(frame, info, atlas.pages[frame.page], canvas, id)
                       : atlas_texture(atlas, frame, info, canvas, id);
      steps += is_mesh ? 2 : 1;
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
    tints.push_back(fmt::format("{}: Color({:.4f}, {:.4f}, {:.4f}, 1)", godot_string(info.name),
                                animation.tint.r / 255.0, animation.tint.g / 255.0,
                                animation.tint.b / 255.0));
    // The `offset` that puts the pivot on a centred sprite's origin.
    offsets.push_back(fmt::format("{}: Vector2({:.3f}, {:.3f})", godot_string(info.name),
                                  canvas.width / 2 - canvas.x, canvas.height / 2 - canvas.y));
  }
  std::string text = fmt::format(
      "[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n{}"
      "[resource]\nanimations = [{}]\nmetadata/offsets = {{\n{}\n}}\n",
      steps, parts, join(animations, ", "), join(offsets, ",\n"));
  if (!angles.empty()) {
    text += fmt::format("metadata/angles = {{\n{}\n}}\n", join(angles, ",\n"));
  }
  if (atlas.has_tint()) {
    text += fmt::format("metadata/six_way_tints = {{\n{}\n}}\n", join(tints, ",\n"));
  }
  text += godot_timeline(atlas);
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    text += fmt::format("metadata/{} = {:.6f}\n", fact.key(), fact.value);
  }
  text += checksum_line(text) + '\n';
  return {godot_file(job, job.file("").name, text)};
}

}  // namespace pfx
