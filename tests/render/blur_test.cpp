// Accumulation blur and shutter blur.
#include "darkroom.hpp"

namespace pfx {
namespace {

std::string blurred(const std::string& fields = "") {
  return "emitters: [{texture: builtin:square, blur: true, " + fields + "}]\n";
}

Image8 after_pass(Darkroom& darkroom, const TestParticles& particles = {}) {
  const Snapshot snapshot = darkroom.snapshot(particles);
  darkroom.renderer().blur_pass(snapshot);
  return darkroom.render_snapshot(snapshot);
}

TEST_CASE("a mark fades evenly, keeps its hue, and is wholly gone after 50 passes") {
  Darkroom darkroom(blurred());
  CHECK(after_pass(darkroom, {{.color = {1, 0.5, 0, 1}}}).at(16, 16) == Levels{255, 127.5, 0, 255});
  for (int pass = 1; pass < 50; ++pass) {
    const double level = 255 * (1 - 0.02 * pass);
    CHECK(after_pass(darkroom).at(16, 16) == Levels{level, level / 2, 0, level});
  }
  // Marks in opposite corners keep the whole buffer in play, and the gain would show any residue.
  const TestParticles corners{{{-16, -16, 0}}, {{16, 16, 0}}};
  Darkroom bright(blurred("blend: additive"));
  after_pass(bright, {{.intensity = 60000}});
  for (int pass = 1; pass <= 53; ++pass) {
    CHECK((after_pass(bright, corners).at(16, 16) == kClear) == (pass >= 50));
  }
}

TEST_CASE("a still particle does not brighten") {
  const std::string blend = GENERATE(as<std::string>{}, "alpha", "additive");
  Darkroom darkroom(blurred("blend: " + blend));
  for (int pass = 0; pass < 5; ++pass) {
    CHECK(after_pass(darkroom, {{.color = {1, 1, 1, 0.4}}}).at(16, 16) ==
          Levels{102, 102, 102, blend == "alpha" ? 102.0 : 0.0, 0});
  }
}

TEST_CASE("a faint mark replaces only its own share of a stronger one") {
  Darkroom darkroom(blurred("blend: additive") + "motion_blur: {fade: 0.1}");
  after_pass(darkroom, {{.color = {1, 0, 0, 1}}});
  // m = 1 - 0.8 * 0.5 = 0.6, so red keeps (0.9 - 0.6) / 1.
  CHECK(after_pass(darkroom, {{.color = {0, 1, 0, 0.2}}, {.color = {0, 0, 1, 0.5}}}).at(16, 16) ==
        Levels{76.5, 51, 127.5, 0});
}

TEST_CASE("a frame between passes shows a part of a step, and does not store it") {
  Darkroom darkroom(blurred() + "motion_blur: {fade: 0.4}");
  after_pass(darkroom, {{{-8, 0, 0}}});
  const Image8 between = darkroom.render_snapshot(darkroom.snapshot({{{8, 0, 0}}}), 0.5);
  CHECK(between.at(8, 16).a == 204);
  CHECK(between.at(24, 16) == kWhite);
  const Image8 later = after_pass(darkroom);
  CHECK(later.at(8, 16).a == 153);
  CHECK(later.at(24, 16) == kClear);
}

TEST_CASE("replaying ceil(1 / fade) passes gives the same bytes") {
  const std::string scene =
      "{motion_blur: {fade: 0.3}, post: {bloom: {threshold: 0}}, emitters: [{blur: true}]}";
  const auto run = [](Darkroom& darkroom, int first) {
    Image8 image;
    for (int pass = first; pass < 12; ++pass) {
      image = after_pass(darkroom, {{{pass * 1.7 - 10, pass % 3, 0}}});
    }
    return image;
  };
  Darkroom darkroom(scene);
  const Image8 whole = run(darkroom, 0);
  darkroom.renderer().reset_blur();
  CHECK(run(darkroom, 8) == whole);
  darkroom.renderer().reset_blur();
  CHECK(run(darkroom, 9) != whole);
}

TEST_CASE("objects hide the blur, which lies over other emitters and under overlays") {
  Darkroom darkroom(
      "objects: [{size: [8, 8, 1], position: [-4, 0, 5], color: black}]\n"
      "overlays: [{image: t.png, position: [18, 16]}]\n"
      "emitters: [{name: a, texture: builtin:square, blur: true},"
      " {name: b, texture: builtin:square}]",
      {{"t.png", Image8(1, 1, kBlue)}});
  const Image8 image = after_pass(darkroom, {{}, {.color = {1, 0, 0, 1}, .emitter = 1}});
  CHECK(image.at(14, 16) == kBlack);
  CHECK(image.at(17, 16) == kWhite);
  CHECK(image.at(18, 16) == kBlue);
  CHECK(darkroom.renderer().peak_particle_draws() == 2);
  // Only the blurred emitter leaves a mark.
  CHECK(after_pass(darkroom).at(17, 16) == Levels{249.9, 249.9, 249.9, 249.9});
}

TEST_CASE("the draws of a frame are averaged, and the next frame starts afresh") {
  const std::string post = GENERATE(as<std::string>{}, "", "post: {supersample: 2}");
  Darkroom darkroom("background: blue\nemitters: [{texture: builtin:square}]\n" + post);
  for (const float x : {-8.0F, 8.0F, 8.0F, 99.0F}) {
    darkroom.renderer().draw(darkroom.snapshot({{{x, 0, 0}, {8, 8}, {1, 0, 0, 1}}}), 0);
  }
  const Image8 image = darkroom.finish();
  CHECK(image.at(8, 16) == Levels{63.75, 0, 191.25, 255});
  CHECK(image.at(24, 16) == Levels{127.5, 0, 127.5, 255});
  CHECK(image.at(16, 16) == kBlue);
  CHECK(darkroom.render() == Image8(32, 32, kBlue));
}

TEST_CASE("a mark is hidden while an object is in front of it") {
  const double z = GENERATE(-2, 2);
  Darkroom darkroom(blurred() +
                    "objects: [{type: box, size: [8, 8, 1], position: {keys: {0: [-12, 0, " +
                    std::to_string(z) + "], 2: [12, 0, " + std::to_string(z) + "]}}}]");
  after_pass(darkroom, {{}});
  const auto middle_at = [&](double time) {
    const Snapshot snapshot = darkroom.snapshot({}, time);
    darkroom.renderer().blur_pass(snapshot);
    return darkroom.render_snapshot(snapshot).at(16, 16);
  };
  const double level = z > 0 ? 0 : 0.98 * 255;
  CHECK(middle_at(1) == Levels{level, level, level, 255});
  CHECK(middle_at(2) == Levels{0.96 * 255, 0.96 * 255, 0.96 * 255, 0.96 * 255});
}

}  // namespace
}  // namespace pfx
