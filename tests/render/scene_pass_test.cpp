// Objects, light, and what objects do to particles.
#include <cmath>

#include "darkroom.hpp"

namespace pfx {
namespace {

/// Its front is at z = 0, and it fills the left half of the picture.
std::string wall(const std::string& fields = "") {
  return "objects: [{type: box, position: [-8, 0, -1], size: [16, 32, 2], " + fields + "}]\n";
}

constexpr const char* kDaylight = "lights: [{type: ambient}]\n";

TEST_CASE("each kind of light follows its closed form, in either colour space") {
  // The pixel (8, 15) shows the point (-7.5, 0.5, 0), which is 5 from the point light.
  const auto [light, k] = GENERATE(table<std::string, double>({
      {"type: ambient, intensity: 0.5", 0.5},
      {"type: directional, direction: [0, -4, -3]", 0.6},
      {"type: directional, direction: [0, 0, 1]", 0},
      {"position: [-4.5, 0.5, 4], intensity: 20", 20 * 0.8 / 25},
      {"position: [-4.5, 0.5, 4], intensity: 20, range: 10", 20 * 0.8 / 25 * 225 / 256},
  }));
  const std::string space = GENERATE(as<std::string>{}, "srgb", "linear");
  Darkroom darkroom(wall("color: [1, 0.5, 0]") + "lights: [{" + light +
                    "}]\ncolor_space: " + space);
  CHECK(darkroom.render().at(8, 15) == Levels{level_of(k), level_of(k * linear_of(0.5)), 0, 255});
}

TEST_CASE("lights and the emissive colour add as linear light") {
  Darkroom darkroom(wall("emissive: [0.5, 0, 0]") +
                    "lights: [{name: a, type: directional, direction: [0, 0, -1], intensity: 0.1},"
                    " {name: b, type: directional, direction: [0, 0, -1], intensity: 0.2}]");
  CHECK(darkroom.render().at(8, 15) ==
        Levels{level_of(0.3 + linear_of(0.5)), level_of(0.3), level_of(0.3), 255});
}

TEST_CASE("any number of lights add up") {
  const int count = GENERATE(3, 12, 13, 100);
  std::string lights = "lights:\n";
  for (int i = 0; i < count; ++i) {
    lights += "- {name: n" + std::to_string(i) + ", position: [-7.5, 0.5, 10], intensity: 0.5}\n";
  }
  CHECK(Darkroom(wall() + lights).render().at(8, 15).r == Near(level_of(count * 0.005), 1));
}

TEST_CASE("a plane is lit on whichever side shows") {
  const std::string turn = GENERATE(as<std::string>{}, "90", "-90");
  Darkroom darkroom("objects: [{type: plane, size: 8, orientation: [" + turn + ", 0, 0]}]\n" +
                    "lights: [{type: directional, direction: [0, 0, -1]}]");
  CHECK(darkroom.render().at(16, 16) == kWhite);
}

TEST_CASE("an object's texture repeats") {
  Darkroom darkroom(wall("texture: t.png, texture_repeat: [2, 1]") + kDaylight + "filter: nearest",
                    {{"t.png", image_of(2, {kRed, kGreen})}});
  const Image8 image = darkroom.render();
  CHECK(std::vector{image.at(1, 9), image.at(5, 9), image.at(9, 9), image.at(13, 9)} ==
        std::vector{kRed, kGreen, kRed, kGreen});
}

TEST_CASE("the nearer of two objects shows, whatever their order") {
  Darkroom darkroom(std::string(kDaylight) +
                    "objects: [{name: a, size: 8, position: [0, 0, 5000], color: red},"
                    " {name: b, size: 16, position: [0, 0, -5000], color: blue}]");
  const Image8 image = darkroom.render();
  CHECK(image.at(16, 16) == kRed);
  CHECK(image.at(9, 16) == kBlue);
}

TEST_CASE("objects hide the particles behind them, and not those in front or on them") {
  const std::string camera =
      GENERATE(as<std::string>{}, "", "camera: {position: [0, 0, 16], target: [0, 0, 0], fov: 90}");
  const std::string texture = GENERATE(as<std::string>{}, "builtin:square", "builtin:disc");
  Darkroom darkroom(wall("color: blue") + kDaylight + "emitters: [{texture: " + texture + "}]\n" +
                    camera);
  const Image8 behind = darkroom.render({{{0, 0, -0.01}}});
  CHECK(behind.at(15, 16) == kBlue);
  CHECK(behind.at(16, 16) == kWhite);
  CHECK(darkroom.render({{{0, 0, 0.01}}}).at(15, 16) == kWhite);
  CHECK(darkroom.render({{}}).at(15, 16) == kWhite);
}

TEST_CASE("a sprite lying on a floor seen at a slant shows whole") {
  const std::string scene =
      "camera: {position: [3, 2, 9], target: [0, 0, 0]}\n"
      "emitters: [{texture: builtin:square, billboard: plane}]\n";
  const auto draw = [](Darkroom darkroom) {
    Snapshot snapshot = darkroom.snapshot({{.size = {5, 5}, .rotation = 20}});
    snapshot.emitters[0].orientation = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    return darkroom.render_snapshot(snapshot);
  };
  const Image8 alone = draw(Darkroom(scene));
  CHECK(shown_area(alone).width > 16);
  CHECK(draw(Darkroom(scene + "objects: [{type: plane, size: 100, holdout: true}]")) == alone);
}

TEST_CASE("a moving object hides what it is in front of now") {
  Darkroom darkroom(
      "objects: [{size: 8, holdout: true, position: {keys: {0: [0, 0, 9], 1: [10, 0, 9]}}}]\n"
      "emitters: [{texture: builtin:square}]");
  CHECK(shown_area(darkroom.render_snapshot(darkroom.snapshot({{}}, 0))).empty());
  CHECK(shown_area(darkroom.render_snapshot(darkroom.snapshot({{}}, 1))) == Rect{12, 12, 8, 8});
}

TEST_CASE("a soft particle fades with its gap to the object") {
  Darkroom darkroom(wall("color: black") + "emitters: [{texture: builtin:square, softness: 4}]");
  const Image8 image = darkroom.render({{{0, 0, 1}}});
  CHECK(image.at(15, 16) == Levels{63.75, 63.75, 63.75, 255});
  CHECK(image.at(16, 16) == kWhite);
}

TEST_CASE("a holdout hides particles and objects, and shows the background") {
  Darkroom darkroom(std::string(kDaylight) +
                    "background: blue\nemitters: [{texture: builtin:square}]\n"
                    "objects: [{name: far, size: 20, position: [0, 0, -20], color: red},"
                    " {name: hole, size: 4, position: [0, 0, 9], holdout: true}]");
  const Image8 image = darkroom.render({{}});
  CHECK(image.at(16, 16) == kBlue);
  CHECK(image.at(19, 16) == kWhite);
  CHECK(image.at(22, 16) == kRed);
}

TEST_CASE("particles_only leaves just the particles that show") {
  Darkroom darkroom(wall() + kDaylight +
                        "background: red\noverlays: [{image: t.png}]\n"
                        "emitters: [{texture: builtin:square}]",
                    {{"t.png", Image8(4, 4, kRed)}},
                    RenderSettings{.size = {32, 32}, .particles_only = true});
  CHECK(shown_area(darkroom.render({{{0, 0, -5}}})) == Rect{16, 12, 4, 8});
}

TEST_CASE("a lit sprite takes light as a soft ball, however it is turned") {
  const std::string space = GENERATE(as<std::string>{}, "srgb", "linear");
  const float rotation = GENERATE(0.0F, 70.0F);
  Darkroom darkroom("lights: [{type: directional, direction: [-1, 0, 0]}]\ncolor_space: " + space +
                    "\nemitters: [{texture: builtin:square, lit: true}]");
  const Image8 image =
      darkroom.render({{.size = {20, 20}, .color = {1, 0.5, 0, 1}, .rotation = rotation}});
  for (const int x : {9, 16, 22}) {
    const double k = (1 + (x - 15.5) / 10) / 2;
    CHECK(image.at(x, 16) == Levels{level_of(k), level_of(k * linear_of(0.5)), 0, 255});
  }
}

TEST_CASE("a point light falls off with the square of its distance to a lit sprite") {
  Darkroom darkroom(
      "lights: [{position: [0.5, 0.5, 10], intensity: 25}]\n"
      "emitters: [{texture: builtin:square, lit: true}]");
  CHECK(darkroom.render({{{0.5, 0.5, 0}}}).at(16, 15).r == Near(level_of(0.25), 1));
}

}  // namespace
}  // namespace pfx
