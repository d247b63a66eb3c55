// What the loaders of Phaser, PixiJS and three.js take as it is.
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/meta/json.hpp"

namespace pfx {
namespace {

/// A pack that loads the atlas, and then itself again for the animations.
OrderedJson phaser_json(const MetaJob& job, const std::string& own_name) {
  const std::string key = printable(sheet_name(job));
  OrderedJson json{{"meta", maker_json()}};
  json["pack"]["files"] = {
      {{"type", "atlas"},
       {"key", key},
       {"textureURL", url_escaped(job.image(0))},
       {"atlasURL", url_escaped(job.atlas.file_name(job.subject, 0, ".json"))}},
      {{"type", "animation"}, {"key", key + " animations"}, {"url", url_escaped(own_name)}}};
  for (const AtlasAnimation& animation : job.atlas.animations) {
    OrderedJson entry{{"key", animation.info.name},
                      {"frameRate", animation.playback.fps()},
                      {"repeat", animation.info.loop ? -1 : 0}};
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      OrderedJson frame{{"key", key}, {"frame", animation.frames[i].name}};
      if (!animation.playback.is_even()) {
        frame["duration"] = 1000 * (animation.seconds(i + 1) - animation.seconds(i));
      }
      entry["frames"].push_back(std::move(frame));
    }
    json["anims"].push_back(std::move(entry));
  }
  return json;
}

/// An AnimatedSprite shows 60 textures a second, so each frame is listed for as long as it lasts.
OrderedJson pixi_json(const MetaJob& job) {
  OrderedJson json = page_json(job, 0);
  for (const AtlasAnimation& animation : job.atlas.animations) {
    json["meta"]["animations"][animation.info.name] = {{"loop", animation.info.loop}};
    OrderedJson& names = json["animations"][animation.info.name] = OrderedJson::array();
    for (size_t i = 0; i < animation.frames.size(); ++i) {
      const int64_t ticks = std::max<int64_t>(animation.playback.ticks(i, 60), i == 0 ? 1 : 0);
      names.insert(names.end(), ticks, animation.frames[i].name);
    }
  }
  return json;
}

/// The properties of a Sprite that show a frame.
std::map<std::string, std::vector<double>> sprite_pose(const Atlas& atlas, const SequenceInfo& info,
                                                       const AtlasFrame& frame) {
  const double width = atlas.pages[0].width;
  const double height = atlas.pages[0].height;
  const Rect& area = frame.area;
  const Pivot& pivot = info.pivot(frame.number);
  const double metres = info.metres_per_pixel() * pivot.scale;
  return {{".map.offset", {area.x / width, 1 - (area.y + area.height) / height}},
          {".map.repeat", {area.width / width, area.height / height}},
          {".scale", {area.width * metres, area.height * metres, 1}},
          {".center",
           {(pivot.x * info.width - frame.kept.x) / std::max(area.width, 1),
            1 - (pivot.y * info.height - frame.kept.y) / std::max(area.height, 1)}}};
}

OrderedJson three_clip(const Atlas& atlas, const AtlasAnimation& animation) {
  constexpr int kDiscrete = 2300;
  std::map<std::string, OrderedJson> tracks;
  for (size_t i = 0; i < animation.frames.size(); ++i) {
    for (const auto& [path, values] : sprite_pose(atlas, animation.info, animation.frames[i])) {
      // A little early, as its times are rounded to single precision.
      tracks[path]["times"].push_back(std::max(animation.seconds(i) - 1e-5, 0.0));
      std::ranges::copy(values, std::back_inserter(tracks[path]["values"]));
    }
  }
  OrderedJson clip{{"uuid", "clip " + animation.info.name},
                   {"name", animation.info.name},
                   {"duration", animation.seconds(animation.frames.size())},
                   {"userData", OrderedJson{{"loop", animation.info.loop}}.dump()}};
  for (auto& [path, track] : tracks) {
    track.update({{"name", "sprite" + path}, {"type", "vector"}, {"interpolation", kDiscrete}});
    clip["tracks"].push_back(std::move(track));
  }
  return clip;
}

/// For ObjectLoader: a Group with a Sprite in it, and a clip for each animation.
OrderedJson three_json(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  const AtlasAnimation& first = atlas.animations.front();
  constexpr int kNearest = 1003;
  constexpr int kLinearFilter = 1006;
  const int filter = first.info.is_pixel_art() ? kNearest : kLinearFilter;
  auto pose = sprite_pose(atlas, first.info, first.frames.front());
  const std::string name = printable(sheet_name(job));
  const std::string image = name + " image";
  const std::string texture = name + " texture";
  const std::string material = name + " material";
  const OrderedJson sprite{{"uuid", name + " sprite"},
                           {"type", "Sprite"},
                           {"name", "sprite"},
                           {"material", material},
                           {"scale", pose[".scale"]}};
  OrderedJson json{{"meta", maker_json()},
                   {"metadata", {{"version", 4.6}, {"type", "Object"}}},
                   {"object", {{"uuid", name}, {"type", "Group"}, {"name", name}}}};
  json["object"]["children"].push_back(sprite);
  json["images"].push_back({{"uuid", image}, {"url", url_escaped(job.image(0))}});
  json["textures"].push_back({{"uuid", texture},
                              {"image", image},
                              {"colorSpace", "srgb"},
                              {"offset", pose[".map.offset"]},
                              {"repeat", pose[".map.repeat"]},
                              {"minFilter", filter},
                              {"magFilter", filter},
                              {"generateMipmaps", false}});
  json["materials"].push_back({{"uuid", material},
                               {"type", "SpriteMaterial"},
                               {"map", texture},
                               {"transparent", true},
                               {"depthWrite", false},
                               {"toneMapped", false}});
  for (const AtlasAnimation& animation : atlas.animations) {
    json["animations"].push_back(three_clip(atlas, animation));
    json["object"]["animations"].push_back(json["animations"].back()["uuid"]);
  }
  return json;
}

}  // namespace

std::vector<MetaFile> write_web(const MetaJob& job) {
  job.need_one_page("--engine web");
  if (!job.atlas.has(kColorPlane)) {
    job.refuse("the web's engines would have nothing to show; add color to --pass");
  }
  const std::string name = sheet_name(job);
  std::vector<MetaFile> files{{name + ".three.json", json_text(three_json(job))}};
  if (job.atlas.is_zoomed()) {
    job.warn(
        "only three.js can undo the zoom of 'fit: each_frame' by itself; in Phaser and PixiJS, "
        "give the sprite each frame's 'scale', or use --fit --pack");
  }
  files.push_back({name + ".phaser.json", json_text(phaser_json(job, name + ".phaser.json"))});
  files.push_back({name + ".pixi.json", json_text(pixi_json(job))});
  return files;
}

}  // namespace pfx
