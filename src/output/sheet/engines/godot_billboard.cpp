// The 3D scene for a sheet with passes. godot/billboard.gdshader says what its table holds.
#include <fmt/core.h>
#include <glm/glm.hpp>

#include <set>

#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/engines/godot_scene.hpp"
#include "output/sheet/meta/godot_text.hpp"

namespace pfx {
namespace {

constexpr int kTableHead = 4;

/// The quad is a strip of pairs of vertices, which the shader puts on a frame's corners.
int vertex_pairs(const Atlas& atlas) {
  return (std::max(atlas.options.corners, 4) + 1) / 2;
}

/// The frame that this one is blended towards.
size_t frame_after(const AtlasAnimation& animation, size_t index) {
  return index + 1 < animation.frames.size() ? index + 1 : animation.info.loop ? 0 : index;
}

/// What must be drawn from a frame's start to the next one's.
Polygon drawn_shape(const Atlas& atlas, const AtlasAnimation& animation, size_t index) {
  Polygon shape = animation.frames[index].shape();
  if (!atlas.has(kMotionPlane)) {
    return shape;
  }
  const Polygon next = animation.frames[frame_after(animation, index)].shape();
  shape.insert(shape.end(), next.begin(), next.end());
  return enclose(shape, 0, {0, 0, animation.info.width, animation.info.height},
                 2 * vertex_pairs(atlas));
}

struct FrameTable {
  std::vector<float> values;
  int rows = 0;
  double radius = 0;  ///< around the pivot, of all that is drawn

  void add(const glm::dvec2& first, const glm::dvec2& second) {
    const glm::vec4 texel(first, second);
    values.insert(values.end(), {texel.x, texel.y, texel.z, texel.w});
  }
};

void add_rows(FrameTable& table, const Atlas& atlas, const AtlasAnimation& animation) {
  const SequenceInfo& info = animation.info;
  const glm::dvec2 cell(info.width, info.height);
  const glm::dvec2 page(atlas.pages[0].width, atlas.pages[0].height);
  for (size_t i = 0; i < animation.frames.size(); ++i) {
    const AtlasFrame& frame = animation.frames[i];
    const Pivot& pivot = info.pivot(frame.number);
    const glm::dvec2 kept(frame.kept.x, frame.kept.y);
    table.add((glm::dvec2(frame.area.x, frame.area.y) - kept) / page, cell / page);
    table.add(kept / cell, (kept + glm::dvec2(frame.kept.width, frame.kept.height)) / cell);
    const glm::dvec2 size = cell * pivot.scale * info.metres_per_pixel() * glm::dvec2(1, -1);
    const glm::dvec2 corner = -glm::dvec2(pivot.x, pivot.y) * size;
    table.add(corner, size);
    table.radius =
        std::max(table.radius, glm::length(glm::max(glm::abs(corner), glm::abs(corner + size))));
    table.add(glm::dvec2(frame.tint.r, frame.tint.g) / 255.0,
              {frame.tint.b / 255.0, table.rows + frame_after(animation, i)});
    const Polygon shape = drawn_shape(atlas, animation, i);
    const auto at = [&](size_t index) { return shape[std::min(index, shape.size() - 1)] / cell; };
    const size_t pairs = vertex_pairs(atlas);
    for (size_t pair = 0; pair < pairs; ++pair) {
      table.add(at(pair), at(2 * pairs - 1 - pair));
    }
  }
  table.rows += static_cast<int>(animation.frames.size());
}

std::string track_text(int index, std::string_view type, std::string_view path,
                       const std::vector<double>& times, const std::vector<std::string>& values) {
  const std::string keys = fmt::format(
      "\"times\": PackedFloat32Array({}),\n\"transitions\": PackedFloat32Array({}),\n{}\"values\": "
      "[{}]",
      join(texts_of(times, [](double time) { return fmt::format("{:.6f}", time); }), ", "),
      join(std::vector<std::string>(times.size(), "1"), ", "),
      type == "value" ? "\"update\": 0,\n" : "", join(values, ", "));
  return fmt::format(
      "tracks/{0}/type = \"{1}\"\ntracks/{0}/path = NodePath(\"{2}\")\ntracks/{0}/interp = 1\n"
      "tracks/{0}/loop_wrap = false\ntracks/{0}/keys = {{\n{3}\n}}\n",
      index, type, path, keys);
}

/// `first` is the table's row for its first frame.
std::string animation_text(const AtlasAnimation& animation, int first, size_t id) {
  const size_t count = animation.frames.size();
  std::vector<double> times;
  std::vector<std::string> values;
  for (const size_t i : key_frames(animation)) {
    times.push_back(animation.seconds(i));
    // The shader rounds up by a little less, so the end is still the last frame.
    values.push_back(
        fmt::format("{:.4f}", first + static_cast<double>(i) - (i == count ? 0.011 : 0)));
  }
  std::string text = fmt::format(
      "[sub_resource type=\"Animation\" id=\"animation_{}\"]\nlength = {:.6f}\nloop_mode = "
      "{:d}\n{}",
      id, animation.seconds(count), animation.info.loop,
      track_text(0, "value", ".:material_override:shader_parameter/frame", times, values));
  std::vector<std::string> calls;
  times.clear();
  for (const AtlasMark& mark : animation.marks) {
    // Of two keys at one time Godot would keep one.
    times.push_back(times.empty() ? mark.time : std::max(mark.time, times.back() + 1e-4));
    calls.push_back(
        fmt::format("{{\n\"args\": [&\"marked\", &{}],\n\"method\": &\"emit_signal\"\n}}",
                    godot_string(mark.name)));
  }
  return text + (calls.empty() ? "" : track_text(1, "method", ".", times, calls)) + "\n";
}

void add_player(GodotScene& scene, const MetaJob& job) {
  const std::vector<AtlasAnimation>& animations = job.atlas.animations;
  std::set<std::string> names;
  std::vector<std::string> entries;
  std::vector<std::string> followers;
  int first = 0;
  for (const AtlasAnimation& animation : animations) {
    const std::string name = godot_string(player_name(animation.info.name));
    if (!names.insert(name).second) {
      job.refuse(fmt::format("in Godot two animations would be named {}; rename one", name));
    }
    scene.resources += animation_text(animation, first, entries.size());
    entries.push_back(fmt::format("&{}: SubResource(\"animation_{}\")", name, entries.size()));
    if (!animation.info.next.empty()) {
      followers.push_back(name + ": " + godot_string(player_name(animation.info.next)));
    }
    first += static_cast<int>(animation.frames.size());
  }
  scene.resources +=
      fmt::format("[sub_resource type=\"AnimationLibrary\" id=\"library\"]\n_data = {{\n{}\n}}\n\n",
                  join(entries, ",\n"));
  scene.attach(job, "Script", "billboard.gd", "script");
  scene.root += fmt::format("script = ExtResource(\"script\")\nmetadata/next = {{\n{}\n}}\n",
                            join(followers, ",\n"));
  scene.children = fmt::format(
      "\n[node name=\"AnimationPlayer\" type=\"AnimationPlayer\" parent=\".\"]\n"
      "callback_mode_method = 1\nlibraries = {{\n&\"\": SubResource(\"library\")\n}}\nautoplay = "
      "{}\n",
      godot_string(player_name(animations.front().info.name)));
}

void add_material(GodotScene& scene, const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  scene.attach(job, "Shader", "billboard.gdshader", "shader");
  std::string& text = scene.resources;
  text +=
      "[sub_resource type=\"ShaderMaterial\" id=\"material\"]\nresource_local_to_scene = true\n"
      "shader = ExtResource(\"shader\")\n";
  const auto set = [&](std::string_view name, const auto& value) {
    text += fmt::format("shader_parameter/{} = {}\n", name, value);
  };
  const auto is_used = [](PlaneKind plane) {
    return plane != kDepthPlane && plane != kThicknessPlane && plane != kTemperaturePlane;
  };
  set("frame", "0.0");
  set("frame_table", "SubResource(\"table\")");
  set("premultiplied", atlas.alpha() == AlphaMode::premultiplied);
  set("sharp", atlas.animations.front().info.is_pixel_art());
  set("last_mip", atlas.mip_levels - 1);
  for (const SheetImage& image : atlas.images) {
    if (image.plane != nullptr && is_used(image.plane)) {
      scene.link("Texture2D", atlas.image_name(image, 0), image.name());
      set(image.name() + "_map", fmt::format("ExtResource(\"{}\")", image.name()));
      if (image.plane != kNegativePlane) {
        set("has_" +
                std::string(image.plane == kPositivePlane ? image.plane->pass : image.plane->name),
            true);
      }
    }
  }
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    if (is_used(fact.plane)) {
      set(fact.key(), fmt::format("{:.6f}", fact.value));
    }
  }
  text += '\n';
}

}  // namespace

GodotScene make_billboard(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  job.need_one_page("Godot's 3D scene");
  if (!atlas.has(kColorPlane) && !atlas.has(kPositivePlane) && !atlas.has(kEmissivePlane)) {
    job.refuse("Godot's scene would have nothing to show; add color or six_way to --pass");
  }
  FrameTable table;
  for (const AtlasAnimation& animation : atlas.animations) {
    add_rows(table, atlas, animation);
  }
  if (table.rows > kMaxSheetSide) {
    job.refuse(fmt::format("Godot's 3D scene holds at most {} frames, and this sheet has {}",
                           kMaxSheetSide, table.rows));
  }
  GodotScene scene{.root_type = "MeshInstance3D"};
  scene.resources = fmt::format(
      "[sub_resource type=\"Image\" id=\"table_image\"]\ndata = {{\n\"data\": {},\n"
      "\"format\": \"RGBAFloat\",\n\"height\": {},\n\"mipmaps\": false,\n\"width\": {}\n}}\n\n"
      "[sub_resource type=\"ImageTexture\" id=\"table\"]\nimage = SubResource(\"table_image\")\n\n"
      "[sub_resource type=\"QuadMesh\" id=\"quad\"]\nsubdivide_width = {}\n\n",
      godot_floats(table.values), table.rows, kTableHead + vertex_pairs(atlas),
      vertex_pairs(atlas) - 2);
  add_material(scene, job);
  scene.root = fmt::format(
      "material_override = SubResource(\"material\")\ncast_shadow = 0\n"
      "custom_aabb = AABB({0:.6g}, {0:.6g}, {0:.6g}, {1:.6g}, {1:.6g}, {1:.6g})\ngi_mode = 0\n"
      "mesh = SubResource(\"quad\")\n",
      -table.radius, 2 * table.radius);
  add_player(scene, job);
  return scene;
}

}  // namespace pfx
