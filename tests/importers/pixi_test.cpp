// Motion and emission are compared with the real runtime in tests/fidelity.
#include <cmath>

#include "image/encode.hpp"
#include "importers/fixtures.hpp"
#include "importers/pixi/formula.hpp"

namespace pfx {
namespace {

std::string pixi_with(const std::string& behaviors) {
  return R"({"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "emitterLifetime": 0.31,
             "behaviors": [)" +
         behaviors + "]}";
}

}  // namespace

TEST_CASE("a path's formula is JavaScript's arithmetic") {
  using importers::evaluate_formula;
  CHECK(evaluate_formula("2 + x*3 - 8/4/2", 5) == 16);
  CHECK(evaluate_formula("-(x - 1) * 2**3", 2) == -8);
  CHECK(*evaluate_formula("sin(PI/2) + max(1, x, 3) + round(-.5)", 7) == Near(8, 1e-12));
  for (const char* bad : {"", "x +", "(x", "sin x", "random()", "x y", "alert(1)"}) {
    CHECK(!evaluate_formula(bad, 1));
  }
  CHECK(!evaluate_formula(std::string(100'000, '('), 1));
}

TEST_CASE("textures of different sizes keep them, and come in turn") {
  const Played played(pixi_with(R"({"type": "textureOrdered",
                                    "config": {"textures": ["dot.png", "big.png"]}})"),
                      {{"big.png", png_of(8, 6)}});
  const Particles particles = played.at(0.5);
  CHECK(particles.texture == std::vector<uint16_t>{0, 1, 0});
  CHECK(particles.size[0] == glm::vec2(8, 6));
  CHECK(played.texture(0).at(1, 1).a == 0);
  CHECK(played.texture(0).at(2, 1).a == 255);
}

TEST_CASE("an animation that does not loop holds its last frame") {
  const auto frames = [](const std::string& timing, double time) {
    return Played(pixi_with(R"({"type": "animatedSingle", "config": {"anim": {)" + timing +
                            R"(, "textures": [{"texture": "dot.png", "count": 2}, "dot"]}}})"))
        .at(time)
        .frame[0];
  };
  CHECK(frames(R"("framerate": 10)", 0.15) == 1);
  CHECK(frames(R"("framerate": 10)", 0.75) == 2);
  CHECK(frames(R"("framerate": 10, "loop": true)", 0.75) == 1);
  CHECK(frames(R"("framerate": -1)", 0.3) == 0);
}

TEST_CASE("an atlas frame is turned back and untrimmed") {
  Image8 page(3, 2);
  page.at(2, 0) = {255, 0, 0, 255};  // a quarter turn clockwise took the top left here
  const Settings files{{"art/page.png", encode_png(page)},
                       {"art/page.json", R"({"meta": {"image": "page.png"}, "frames": {"leaf": {
                          "frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true,
                          "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 5, "h": 6}}}})"}};
  const std::string effect =
      pixi_with(R"({"type": "textureSingle", "config": {"texture": "leaf"}})");
  Image8 whole(5, 6);
  whole.at(1, 2) = page.at(2, 0);
  CHECK(Played(effect, files, {.textures = {GENERATE("art", "art/page.json")}}).texture() == whole);
  CHECK_THAT(Played(effect, files).warnings, Has("'leaf', for which no image is found"));
}

TEST_CASE("a legacy configuration takes its image from the options") {
  const std::string legacy = R"({"lifetime": {"min": 1, "max": 1}, "frequency": 0.7,
                                 "scale": {"start": 3, "end": 3}, "blendMode": "ADD"})";
  CHECK_THAT(Played(legacy).warnings, Has("--texture"));
  const Played played(legacy, {}, {.textures = {"dot.png"}});
  CHECK(played.warnings.empty());
  CHECK(played.at(0).size[0].x == 12);
  CHECK(played.emitter().blend == Blend::additive);
  CHECK(played.scene().duration.value == 2.1);  // three whole intervals
  CHECK_THROWS_WITH(Played(legacy, {}, {.textures = {"absent.png"}}), Has("absent.png"));
}

TEST_CASE("what is not carried over is named") {
  const Played played(pixi_with(R"({"type": "wobble", "config": {"by": 1}},
                                   {"type": "blendMode", "config": {"blendMode": "hue", "x": 1}},
                                   {"type": "movePath", "config": {"path": "x +",
                                    "speed": {"list": [{"time": 0, "value": 9}]}}})"));
  for (const char* name : {"'wobble'", "config.blendMode'", "'x' is unknown", "config.path'"}) {
    CHECK_THAT(played.warnings, Has(name));
  }
}

}  // namespace pfx
