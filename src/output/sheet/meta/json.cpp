// TexturePacker's JSON hash, and Aseprite's dialect of it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/hash.hpp"
#include "base/version.hpp"
#include "output/names.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view kChecksumKey = R"("pfxrender_checksum": ")";
constexpr size_t kChecksumDigits = 16;

/// Of all but white space and the checksum's own digits. Also gives where those are.
std::pair<std::string, size_t> checksum_of(std::string text) {
  const size_t key = text.find(kChecksumKey);
  if (key == std::string::npos) {
    return {"", 0};
  }
  text.erase(key + kChecksumKey.size(), kChecksumDigits);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  return {to_hex(hash_bytes(text)), key + kChecksumKey.size()};
}

std::string json_text(const OrderedJson& json) {
  std::string text = json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
  const auto [digits, place] = checksum_of(text);
  return text.replace(place, kChecksumDigits, digits);
}

/// Adds a key that is known to be new, without the linear search of operator[].
void append_key(OrderedJson& object, std::string key, OrderedJson value) {
  object.get_ref<OrderedJson::object_t&>().emplace_back(std::move(key), std::move(value));
}

OrderedJson rect_json(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

OrderedJson frame_json(const AtlasFrame& frame, const SequenceInfo& info) {
  const OrderedJson pivot{{"x", info.pivot(frame.number).x}, {"y", info.pivot(frame.number).y}};
  return {{"frame", rect_json(frame.area)},
          {"rotated", false},
          {"trimmed", frame.kept != Rect{0, 0, info.width, info.height}},
          {"spriteSourceSize", rect_json(frame.kept)},
          {"sourceSize", {{"w", info.width}, {"h", info.height}}},
          {"pivot", pivot},
          {"anchor", pivot}};  // the only one that PixiJS reads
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
  OrderedJson meta{
      {"app", "pfxrender"}, {"version", program_version()}, {"pfxrender_checksum", to_hex(0)}};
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
        OrderedJson json = frame_json(frame, animation.info);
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
  const auto json = nlohmann::json::parse(text, nullptr, false);
  const nlohmann::json::json_pointer app("/meta/app");
  const auto [digits, place] = checksum_of(std::string(text));
  return json.contains(app) && json[app] == "pfxrender" &&
         (!json["meta"].contains("pfxrender_checksum") ||  // as in version 0.1
          (!digits.empty() && text.substr(place).starts_with(digits)));
}

std::vector<MetaFile> write_aseprite(const MetaJob& job) {
  if (job.atlas.pages.size() > 1) {
    job.refuse(
        fmt::format("aseprite metadata describes one page, and this sheet needs {}; raise "
                    "--max-size, or use --meta json",
                    job.atlas.pages.size()));
  }
  OrderedJson frames = OrderedJson::object();
  OrderedJson meta = meta_json(job, 0);
  for (const AtlasAnimation& animation : job.atlas.animations) {
    const size_t from = frames.size();
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      OrderedJson frame = frame_json(animation.frames[i], animation.info);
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
