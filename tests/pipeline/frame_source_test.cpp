#include "pipeline/frame_source.hpp"

#include "base/hash.hpp"
#include "output/sheet/options.hpp"
#include "pipeline/bake.hpp"
#include "scene/fields/records.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

struct KeptFrames : Sink {
  std::vector<Frame> frames;

  void write(Frame frame) override { frames.push_back(std::move(frame)); }
  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }
};

constexpr const char* kEveryKindOfHistory = R"(
size: [32, 32]
duration: 0.4
motion_blur: {shutter: 0.5, samples: 2, fade: 0.2}
lights: [{type: directional, shadows: true}]
objects: [{type: sphere, size: 0.5, position: {keys: {0: [-1, 1, 0], 0.4: [1, 1, 0]}}}]
volumes: [{resolution: 12, sources: [{shape: {type: sphere, radius: 0.4}, smoke: 3, heat: 1}]}]
emitters:
  - {name: streaks, rate: 60, speed: 4, spread: 60, blur: true}
  - {name: dust, rate: 60, speed: 3, spread: 90, forces: [{type: gas}]}
)";

}  // namespace

TEST_CASE("frames asked for in any order are those of a whole bake") {
  SceneSource scene;
  scene.document = scene.loader->parse(kEveryKindOfHistory, "test.yaml");
  Diagnostics warnings;
  const Take take = make_takes(scene, {}, warnings).front();
  Studio studio({}, 1);
  const FrameOptions options{.data = {find_plane("motion")}};
  KeptFrames whole;
  bake(studio, take, whole, options);
  const auto color = [](const Frame& frame) {
    return std::get<Image8>(frame.planes.at(0).image).pixels;
  };
  const auto motion = [](const Frame& frame) {
    return hash_values<RgbaF>(std::get<ImageF>(frame.planes.at(1).image).pixels);
  };
  REQUIRE((color(whole.frames[3]) != color(whole.frames[4])));

  FrameSource source(studio, take, options);
  for (const int number : {7, 8, 3, 3, 11, 0, 4}) {
    const Frame frame = source.frame(number);
    CHECK(frame.number == number);
    CHECK((color(frame) == color(whole.frames[number])));
    CHECK(motion(frame) == motion(whole.frames[number]));
  }
}

TEST_CASE("a scene can name just the metadata that can be written") {
  const Field& field = *record_of<Scene>().find("sheet")->type().record()->find("meta");
  CHECK(field.type().schema(field)["items"]["enum"] == meta_names());
}

}  // namespace pfx
