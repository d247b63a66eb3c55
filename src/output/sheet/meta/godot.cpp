// A Godot 4 SpriteFrames resource.
#include <fmt/core.h>

#include <cmath>

#include "base/hash.hpp"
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

/// SpriteFrames has no pivot, and one offset must serve a whole animation. So its frames stand on a
/// canvas with their pivots on one point. If the pivot does not move, that canvas is the frame.
struct PivotCanvas {
  explicit PivotCanvas(const SequenceInfo& info) {
    const auto along = [&](double Pivot::*part, int side) {
      const auto place = [&](int frame) { return info.pivot(frame).*part * side; };
      const auto [first, last] = std::ranges::minmax(info.frames, {}, place);
      const double least = place(first);
      const double most = place(last);
      return std::pair(most, side + std::ceil(most - least));
    };
    std::tie(x, width) = along(&Pivot::x, info.width);
    std::tie(y, height) = along(&Pivot::y, info.height);
  }

  double x = 0;  ///< of the pivot, in pixels
  double y = 0;
  double width = 0;
  double height = 0;
};

std::string atlas_texture(const AtlasFrame& frame, const SequenceInfo& info,
                          const PivotCanvas& canvas, size_t id) {
  const Pivot& pivot = info.pivot(frame.number);
  return fmt::format(
      "[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\n"
      "atlas = ExtResource(\"page_{}\")\n"
      "region = Rect2({}, {}, {}, {})\n"
      "margin = Rect2({:.9g}, {:.9g}, {:.9g}, {:.9g})\n"
      "filter_clip = true\n\n",
      id, frame.page, frame.area.x, frame.area.y, frame.area.width, frame.area.height,
      frame.kept.x + (canvas.x - pivot.x * info.width),
      frame.kept.y + (canvas.y - pivot.y * info.height), canvas.width - frame.kept.width,
      canvas.height - frame.kept.height);
}

/// Of a heading such as [ext_resource id="page_0"]; empty if it has none.
std::string_view attribute_of(std::string_view heading, std::string_view name) {
  const std::string key = fmt::format(" {}=\"", name);
  const size_t start = heading.rfind(key);
  const std::string_view rest =
      start == std::string_view::npos ? "" : heading.substr(start + key.size());
  return rest.substr(0, rest.find('"'));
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

/// Equal for the headings of one resource in two versions of a file; empty for any other line.
std::string resource_of(std::string_view line) {
  return line.starts_with("[gd_resource ") ? "/"
         : line.starts_with("[ext_resource ")
             ? fs::path(attribute_of(line, "path")).filename().string()
             : "";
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

// The game's scenes refer to a resource by its uid.
std::string keep_godot_uids(const std::string& text, std::string_view earlier) {
  std::map<std::string, std::string_view> uids;
  for (const std::string_view line : split(earlier, '\n')) {
    const std::string_view uid = attribute_of(line, "uid");
    if (!resource_of(line).empty() && uid.starts_with("uid://") &&
        uid.find('\\') == std::string_view::npos) {
      uids[resource_of(line)] = uid;
    }
  }
  return join(texts_of(split(text, '\n'),
                       [&](std::string_view line) {
                         const auto uid = uids.find(resource_of(line));
                         const size_t at = std::min(line.find(" path="), line.size() - 1);
                         return uid == uids.end()
                                    ? std::string(line)
                                    : std::string(line).insert(
                                          at, fmt::format(" uid=\"{}\"", uid->second));
                       }),
              "\n");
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
  size_t id = 0;
  for (const AtlasAnimation& animation : atlas.animations) {
    const SequenceInfo& info = animation.info;
    const PivotCanvas canvas(info);
    std::vector<std::string> frames;
    for (const AtlasFrame& frame : animation.frames) {
      parts += atlas_texture(frame, info, canvas, id);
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
    // The `offset` that puts the pivot on a centred sprite's origin.
    offsets.push_back(fmt::format("{}: Vector2({:.3f}, {:.3f})", godot_string(info.name),
                                  canvas.width / 2 - canvas.x, canvas.height / 2 - canvas.y));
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
  text += checksum_line(text) + '\n';
  MetaFile file = job.file(std::move(text));
  file.carry_over = keep_godot_uids;
  return {std::move(file)};
}

}  // namespace pfx
