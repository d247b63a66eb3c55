// TexturePacker's JSON hash, and Aseprite's dialect of it.
#include "output/sheet/meta/json.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/hash.hpp"
#include "base/version.hpp"
#include "output/format.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

/// Adds a key that is known to be new, without the linear search of operator[].
void append_key(OrderedJson& object, std::string key, OrderedJson value) {
  object.get_ref<OrderedJson::object_t&>().emplace_back(std::move(key), std::move(value));
}

OrderedJson rect_json(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

/// As TexturePacker writes a polygon: in the frame's pixels, in the page's, and as a fan.
void add_outline(OrderedJson& json, const AtlasFrame& frame) {
  const auto on_page = [](double place, int shift) {
    return std::round((place + shift) * 100) / 100;
  };
  for (const glm::dvec2& corner : frame.outline) {
    json["vertices"].push_back({corner.x, corner.y});
    json["verticesUV"].push_back({on_page(corner.x, frame.area.x - frame.kept.x),
                                  on_page(corner.y, frame.area.y - frame.kept.y)});
  }
  for (size_t i = 2; i < frame.outline.size(); ++i) {
    json["triangles"].push_back({0, i - 1, i});
  }
}

OrderedJson frame_json(const Atlas& atlas, const AtlasFrame& frame, const SequenceInfo& info) {
  const OrderedJson pivot{{"x", info.pivot(frame.number).x}, {"y", info.pivot(frame.number).y}};
  OrderedJson json{{"frame", rect_json(frame.area)},
                   {"rotated", false},
                   {"trimmed", frame.kept != Rect{0, 0, info.width, info.height}},
                   {"spriteSourceSize", rect_json(frame.kept)},
                   {"sourceSize", {{"w", info.width}, {"h", info.height}}},
                   {"pivot", pivot},
                   {"anchor", pivot}};  // the only one that PixiJS reads
  if (info.zooms) {
    json["scale"] = info.pivot(frame.number).scale;
  }
  if (atlas.has_tint()) {
    json["six_way_tint"] = tint_text(frame.tint);
  }
  add_outline(json, frame);
  return json;
}

OrderedJson frame_names(const AtlasAnimation& animation) {
  OrderedJson names = OrderedJson::array();
  for (const AtlasFrame& frame : animation.frames) {
    names.push_back(frame.name);
  }
  return names;
}

OrderedJson image_json(const MetaJob& job, size_t page) {
  const PageSize& size = job.atlas.pages[page];
  return {{"image", job.image(page)},
          {"format", job.atlas.pixel_type == PixelType::f32 ? "RGBA16F" : "RGBA8888"},
          {"size", {{"w", size.width}, {"h", size.height}}},
          {"scale", "1"}};
}

OrderedJson meta_json(const MetaJob& job, size_t page) {
  const Atlas& atlas = job.atlas;
  OrderedJson meta = maker_json();
  meta.update(image_json(job, page));
  meta["alpha"] = alpha_mode_word(atlas.alpha());
  const double fps = atlas.animations.front().playback.fps();
  if (std::ranges::all_of(atlas.animations,
                          [&](const auto& other) { return other.playback.fps() == fps; })) {
    meta["fps"] = fps;
  }
  if (atlas.columns > 0) {
    meta["grid"] = {{"columns", atlas.columns}, {"rows", atlas.rows}};
  }
  for (const SheetImage& image : atlas.images) {
    meta["images"][image.name()] = atlas.image_name(image, page);
    if (format_of(atlas.image).has(FileFormat::gpu)) {
      meta["texture_formats"][image.name()] =
          choose_texture_format(atlas.options.texture_formats, image.name(), image.channels()).name;
    }
  }
  if (format_of(atlas.image).has(FileFormat::gpu)) {
    meta["mip_levels"] = atlas.mip_levels;
  }
  if (const Rgba8 tint = atlas.animations.front().tint;
      atlas.has_tint() && std::ranges::count(atlas.animations, tint, &AtlasAnimation::tint) ==
                              std::ssize(atlas.animations)) {
    meta["six_way_tint"] = tint_text(tint);
  }
  for (const RangeFact& fact : range_facts(atlas.ranges)) {
    meta[fact.key()] = fact.value;
  }
  return meta;
}

double milliseconds_of(const Playback& playback, size_t index) {
  return std::round(playback.length(index) / playback.fps() * 1e6) / 1e3;
}

OrderedJson playback_json(const Atlas& atlas, const AtlasAnimation& animation) {
  OrderedJson json{{"fps", animation.playback.fps()},
                   {"loop", animation.info.loop},
                   {"target_space", color_space_word(animation.info.target_space)}};
  for (size_t i = 0; i < animation.frames.size() && !animation.info.starts.empty(); ++i) {
    json["durations"].push_back(milliseconds_of(animation.playback, i));
  }
  if (animation.info.pixels_per_unit > 0) {
    json["pixels_per_unit"] = animation.info.pixels_per_unit;
  }
  if (!animation.info.next.empty()) {
    json["next"] = animation.info.next;
  }
  for (const AtlasMark& mark : animation.marks) {
    json["marks"].push_back({{"name", mark.name}, {"frame", mark.frame}, {"time", mark.time}});
  }
  if (atlas.has_tint()) {
    json["six_way_tint"] = tint_text(animation.tint);
  }
  if (animation.info.angle) {
    json["angle"] = *animation.info.angle;
  }
  if (atlas.ranges.contains(kDepthPlane)) {
    const SequenceInfo& info = animation.info;
    json["pivot_depth"] = info.pivot(info.frames.front()).depth;
    for (const int frame : info.varies(&Pivot::depth) ? info.frames : std::vector<int>()) {
      json["pivot_depths"].push_back(info.pivot(frame).depth);
    }
  }
  return json;
}

/// One page of Phaser's multi-atlas.
OrderedJson texture_json(const MetaJob& job, size_t page, const OrderedJson& frames) {
  OrderedJson texture = image_json(job, page);
  for (const auto& entry : frames.items()) {
    OrderedJson frame{{"filename", entry.key()}};
    frame.update(entry.value());
    texture["frames"].push_back(std::move(frame));
  }
  return texture;
}

}  // namespace

OrderedJson maker_json() {
  return {{"app", "pfxrender"}, {"version", program_version()}, {"pfxrender_checksum", to_hex(0)}};
}

std::string json_text(const OrderedJson& json) {
  return with_checksum(json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + '\n');
}

OrderedJson page_json(const MetaJob& job, size_t page) {
  OrderedJson frames = OrderedJson::object();
  OrderedJson animations = OrderedJson::object();
  // Its keys are constant, so it would copy every frame as it grew.
  frames.get_ref<OrderedJson::object_t&>().reserve(std::transform_reduce(
      job.atlas.animations.begin(), job.atlas.animations.end(), size_t{0}, std::plus(),
      [](const AtlasAnimation& animation) { return animation.frames.size(); }));
  const auto on_page = [&](const AtlasFrame& frame) { return frame.page == page; };
  for (const AtlasAnimation& animation : job.atlas.animations) {
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      if (const AtlasFrame& frame = animation.frames[i]; on_page(frame)) {
        OrderedJson json = frame_json(job.atlas, frame, animation.info);
        if (!animation.info.starts.empty()) {
          json["duration"] = milliseconds_of(animation.playback, i);
        }
        append_key(frames, frame.name, std::move(json));
      }
    }
    // PixiJS would fill the places of frames on other pages with undefined.
    if (std::ranges::all_of(animation.frames, on_page)) {
      animations[animation.info.name] = frame_names(animation);
    }
  }
  // In this way the frames are never copied.
  OrderedJson json{{"frames", nullptr}, {"animations", nullptr}, {"meta", meta_json(job, page)}};
  json["frames"] = std::move(frames);
  json["animations"] = std::move(animations);
  return json;
}

std::vector<MetaFile> write_json(const MetaJob& job) {
  const size_t page_count = job.atlas.pages.size();
  OrderedJson first = page_json(job, 0);
  for (const AtlasAnimation& animation : job.atlas.animations) {
    OrderedJson& entry = first["meta"]["animations"][animation.info.name];
    entry = playback_json(job.atlas, animation);
    entry["frames"] = frame_names(animation);
  }
  // The first file serves both engines: PixiJS follows its links, and Phaser reads `textures`.
  std::vector<MetaFile> files(1);
  OrderedJson textures = OrderedJson::array();
  for (size_t page = 0; page < page_count && page_count > 1; ++page) {
    const OrderedJson json = page_json(job, page);
    textures.push_back(texture_json(job, page, json["frames"]));
    if (page > 0) {
      files.push_back(job.file(json_text(json), page));
      first["meta"]["related_multi_packs"].push_back(files.back().name);
    }
  }
  if (page_count > 1) {
    first["textures"] = std::move(textures);
  }
  files[0] = job.file(json_text(first));
  return files;
}

bool is_own_json(std::string_view text) {
  if (matches_checksum(text)) {
    return true;
  }
  const auto json = nlohmann::json::parse(text, nullptr, false);
  const nlohmann::json::json_pointer app("/meta/app");
  return json.contains(app) && json[app] == "pfxrender" &&
         !json["meta"].contains("pfxrender_checksum");  // as in version 0.1
}

std::vector<MetaFile> write_aseprite(const MetaJob& job) {
  job.need_one_page("aseprite metadata");
  OrderedJson frames = OrderedJson::object();
  OrderedJson meta = meta_json(job, 0);
  for (const AtlasAnimation& animation : job.atlas.animations) {
    const size_t from = frames.size();
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      OrderedJson frame = frame_json(job.atlas, animation.frames[i], animation.info);
      frame["duration"] = std::max<int64_t>(animation.playback.ticks(i, 1000), 1);
      append_key(frames, std::to_string(from + i), std::move(frame));  // as Phaser needs them
    }
    OrderedJson tag{{"name", animation.info.name},
                    {"from", from},
                    {"to", frames.size() - 1},
                    {"direction", "forward"}};
    if (!animation.info.loop) {
      tag["repeat"] = "1";
    }
    meta["frameTags"].push_back(std::move(tag));
    meta["animations"][animation.info.name] = playback_json(job.atlas, animation);
  }
  return {job.file(json_text({{"frames", frames}, {"meta", meta}}))};
}

}  // namespace pfx
