// NAME.tscn: an AnimatedSprite2D or, for a sheet with passes, a billboard.
#include "output/sheet/engines/godot_scene.hpp"

#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/meta/godot_text.hpp"

namespace pfx {

std::string_view output_file(std::string_view path);

namespace {

/// Without the ids that Godot puts into its headings.
std::string without_ids(std::string_view text) {
  const auto bare = [](std::string_view original) {
    std::string line(original);
    for (const std::string_view key : {" uid=", " unique_id=", " load_steps="}) {
      if (const size_t at = line.find(key); line.starts_with('[') && at != std::string::npos) {
        line.erase(at, line.find_first_of(" ]", at + 1) - at);
      }
    }
    return line;
  };
  return join(texts_of(split(text, '\n'), bare), "\n");
}

std::string without_any(std::string text, std::string_view forbidden) {
  std::ranges::replace_if(
      text, [&](char c) { return forbidden.find(c) != std::string_view::npos; }, '_');
  return text;
}

GodotScene make_sprite(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  const SequenceInfo& first = atlas.animations.front().info;
  GodotScene scene{.root_type = "AnimatedSprite2D"};
  scene.link("SpriteFrames", atlas.file_name(job.subject, 0, ".tres"), "frames");
  if (first.is_pixel_art()) {
    scene.root += "texture_filter = 1\n";
  }
  if (atlas.alpha() == AlphaMode::premultiplied) {
    scene.resources =
        "[sub_resource type=\"CanvasItemMaterial\" id=\"material\"]\nblend_mode = 4\n\n";
    scene.root += "material = SubResource(\"material\")\n";
  }
  scene.root +=
      fmt::format("sprite_frames = ExtResource(\"frames\")\nanimation = &{0}\nautoplay = {0}\n",
                  godot_string(first.name));
  scene.attach(job, "Script", "sprite.gd", "script");
  scene.root += "script = ExtResource(\"script\")\n";
  return scene;
}

}  // namespace

std::string player_name(std::string name) {
  return without_any(std::move(name), "/:,[");
}

void GodotScene::link(std::string_view type, const std::string& file, std::string_view id) {
  external +=
      fmt::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type, godot_string(file), id);
}

void GodotScene::attach(const MetaJob& job, std::string_view type, const std::string& source,
                        std::string_view id) {
  const std::string name = sheet_name(job) + extension_of(source);
  files.push_back(
      {name, with_checksum(fmt::format("{}\n{} {}\n", output_file("sheet/engines/godot/" + source),
                                       type == "Script" ? "#" : "//", kBlankChecksum))});
  link(type, name, id);
}

bool is_own_godot_scene(std::string_view text) {
  return matches_checksum(without_ids(text));
}

std::vector<MetaFile> write_godot_scene(const MetaJob& job) {
  const SheetOptions& options = job.atlas.options;
  GodotScene scene = options.color && options.data.empty() ? make_sprite(job) : make_billboard(job);
  std::string text =
      fmt::format("[gd_scene format=3]\n\n; {}\n\n{}\n{}[node name={} type=\"{}\"]\n{}{}",
                  kBlankChecksum, scene.external, scene.resources,
                  godot_string(without_any(printable(sheet_name(job)), ".:@/\"%")), scene.root_type,
                  scene.root, scene.children);
  // A name may hold what looks like an id, so the sum is of the text as it will be read.
  const std::string summed = with_checksum(without_ids(text));
  const size_t at = text.find(kBlankChecksum);
  text.replace(at, kBlankChecksum.size(), summed, at, kBlankChecksum.size());
  scene.files.push_back(godot_file(job, sheet_name(job) + ".tscn", text));
  return std::move(scene.files);
}

}  // namespace pfx
