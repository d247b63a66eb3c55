#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "image/encode.hpp"
#include "importers/fixtures.hpp"

namespace pfx {
namespace {

const std::map<double, double> kRising{{0, 0}, {1, 1}};

std::string always_at(double value) {
  return scaled({0, 0}, {value, value});
}

}  // namespace

TEST_CASE("the four libGDX layouts give one scene") {
  const Played newest(libgdx_with({}, 3));
  CHECK(newest.warnings.empty());
  CHECK(Played(libgdx_with({}, GENERATE(0, 1, 2))).imported.yaml == newest.imported.yaml);
}

TEST_CASE("wind and gravity are speeds, and need an active velocity") {
  // Over 2 s the speed falls from 100 to 20, and gravity rises to 60.
  Settings motion{{"Velocity", scaled({100, 100}, {20, 20}, kRising)},
                  {"Angle", always_at(180)},
                  {"Wind", always_at(15)},
                  {"Gravity", scaled({0, 0}, {60, 60}, kRising)}};
  check_position(Played(libgdx_with(motion)).at(1), -80 + 15, 15);
  check_position(Played(libgdx_with(motion), {}, {.y_axis = YAxis::down}).at(1), -65, -15);
  motion["Velocity"] = "active: false";
  check_position(Played(libgdx_with(motion)).at(1), 0, 0);
}

TEST_CASE("an angle that grows steadily draws a circle") {
  // Half a turn a second at 100 a second: the radius is 100 / pi.
  const Played played(libgdx_with(
      {{"Velocity", always_at(100)}, {"Angle", scaled({90, 90}, {360, 360}, kRising, true)}}));
  const double radius = 100 / std::numbers::pi;
  check_position(played.at(0.5), -radius, radius);
  check_position(played.at(1), -2 * radius, 0);
}

TEST_CASE("random angles converge on a fixed one") {
  const Played played(libgdx_with({{"Count", "min: 50\nmax: 50"},
                                   {"Velocity", always_at(100)},
                                   {"Angle", scaled({90, 90}, {30, 150}, {{0, 1}, {0.5, 0}})}}));
  CHECK(played.warnings.empty());
  float widest = 0;
  for (const glm::vec3& velocity : played.at(0.02).velocity) {
    widest = std::max(widest, std::abs(velocity.x));
  }
  CHECK(widest == Near(100 * std::cos(glm::radians(30.0)), 8));
  REQUIRE(played.at(1.2).count() > 0);
  for (const glm::vec3& velocity : played.at(1.2).velocity) {
    CHECK(glm::distance(velocity, glm::vec3(0, 100, 0)) < 0.01);
  }
}

TEST_CASE("scale, rotation, tint and transparency follow their curves") {
  const Particles particles =
      Played(
          libgdx_with({{"X Scale", scaled({10, 10}, {20, 20}, kRising, true)},
                       {"Y Scale", always_at(3)},
                       {"Velocity", always_at(1)},
                       {"Angle", always_at(40)},
                       {"Rotation", scaled({10, 10}, {50, 50}, kRising)},
                       {"Tint",
                        "colorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 0\ncolors3: 0\n"
                        "colors4: 0\ncolors5: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 0.5"},
                       {"Transparency", scaled({0.2, 0.2}, {1, 1}, kRising, true)},
                       {"Options", "aligned: true"}}),
          {{"dot.png", png_of(8, 2)}})
          .at(0.5);
  CHECK(particles.size[0].x == Near(15, 1e-3));
  CHECK(particles.size[0].y == Near(3, 1e-3));
  CHECK(particles.rotation[0] == Near(20 + 40, 1e-2));
  CHECK(glm::distance(particles.color[0], glm::vec4(0.5, 0, 0.5, 0.4)) < 1e-4);
}

TEST_CASE("a delay, a rising rate and a minimum count decide the births") {
  Settings timing{{"Delay", "active: true\nlowMin: 500\nlowMax: 500"},
                  {"Duration", "lowMin: 1000\nlowMax: 1000"},
                  {"Count", "min: 7\nmax: 500"},
                  {"Emission", scaled({0, 0}, {200, 200}, kRising)}};
  const Played once(libgdx_with(timing));
  CHECK(once.at(0.49).count() == 0);
  CHECK(std::ssize(once.at(1).id) == Near(7 + 25, 1));
  CHECK(std::ssize(once.at(2).id) == Near(7 + 100, 1));

  timing["Options"] = "continuous: true";
  timing["Life"] = always_at(250);
  const Played repeating(libgdx_with(timing));
  CHECK(repeating.scene().loop);
  CHECK(repeating.scene().duration.value == 1.5);
  CHECK(repeating.at(1.5 + 0.4).count() == 0);
  CHECK(std::ssize(repeating.at(1.5 + 1.49).id) == Near(100 * (0.99 * 0.99 - 0.74 * 0.74), 8));
}

TEST_CASE("a life varies between particles only if it is independent") {
  const std::string range = scaled({0, 0}, {1000, 3000});
  const Played shared(libgdx_with({{"Life", range}}));
  CHECK(shared.at(0).life[0] == 2);
  CHECK_THAT(shared.warnings, Has("'Life' is drawn once a cycle"));
  const Played own(libgdx_with({{"Life", range + "\nindependent: true"}}));
  CHECK(own.emitter().life.first().min == 1);
  CHECK(own.emitter().life.first().max == 3);
}

TEST_CASE("a line starts at the origin, and an ellipse's top edge is its lower half") {
  Settings shape{{"Count", "min: 40\nmax: 40"},
                 {"Spawn Width", always_at(80)},
                 {"Spawn Height", always_at(-20)},
                 {"Spawn Shape", "shape: line"}};
  const auto places = [&] {
    const Particles born = Played(libgdx_with(shape)).at(0);
    REQUIRE(born.count() == 40);
    return born.position;
  };
  for (const glm::vec3& p : places()) {
    CHECK((p.x >= 0 && p.x <= 80 && std::abs(p.y + p.x / 4) < 1e-3));
  }
  shape["Spawn Height"] = always_at(20);
  shape["Spawn Shape"] = "shape: ellipse\nedges: true\nside: top";
  for (const glm::vec3& p : places()) {
    CHECK((p.y <= 0 && std::abs(std::hypot(p.x / 40, p.y / 10) - 1) < 1e-3));
  }
}

TEST_CASE("several emitters keep their order, names and sprites") {
  const Settings animated{{"Options", "spriteMode: animated\npremultipliedAlpha: true"},
                          {"Image Paths", "dot.png\nC:\\art\\HALF.PNG"}};
  const Played played(libgdx_with({}) + "\n\n" + libgdx_with(animated),
                      {{"half.png", png_of(4, 4, {51, 0, 0, 51})}});
  CHECK(played.warnings.empty());
  CHECK(played.scene().emitters.at(1).name == "Test_2");
  CHECK(played.texture(1).at(5, 0) == Rgba8{255, 0, 0, 51});
  CHECK(played.at(0.9, 1).frame[0] == 0);
  CHECK(played.at(1.1, 1).frame[0] == 1);
}

TEST_CASE("Life Offset ages a newborn") {
  const Played played(libgdx_with(
      {{"Life Offset", always_at(500)}, {"Velocity", always_at(40)}, {"Angle", always_at(0)}}));
  CHECK(played.warnings.empty());
  CHECK(played.at(0).age.at(0) == Near(0.5, 1e-4));
  check_position(played.at(1), 60, 0);
}

TEST_CASE("animated frames are all scaled by the first one's width") {
  const Played played(
      libgdx_with({{"Options", "spriteMode: animated"}, {"Image Paths", "dot.png\nwide.png"}}),
      {{"wide.png", png_of(12, 8)}});
  CHECK(played.at(0).size.at(0).x == Near(30, 1e-3));
  CHECK(played.at(0).size.at(0).y == Near(20, 1e-3));
}

TEST_CASE("an image is found in a libGDX atlas, rotated and trimmed") {
  // Upright, the region is red and then green; the packer turned it counter-clockwise.
  Image8 page(2, 2);
  page.at(1, 0) = {0, 255, 0, 255};
  page.at(1, 1) = {255, 0, 0, 255};
  const std::string atlas = GENERATE(
      as<std::string>{},
      "\nsheet.png\nsize: 2,2\nfx/ember\n  rotate: true\n  xy: 1, 0\n  size: 2, 1\n  orig: 4, 3\n"
      "  offset: 1, 0\n  index: -1\n",
      "other.png\r\nsize:2,2\r\nash\r\nbounds:0,0,1,1\r\n\r\nsheet.png\r\nsize:2,2\r\n\r\n"
      "Ember\r\nbounds:1,0,2,1\r\noffsets:1,0,4,3\r\nrotate:90\r\n");
  const std::string effect = libgdx_with({{"Image Paths", "ember.png"}});
  const Played played(effect, {{"all.atlas", atlas}, {"sheet.png", encode_png(page)}});
  CHECK(played.warnings.empty());
  Image8 expected(4, 3);
  expected.at(1, 2) = page.at(1, 1);
  expected.at(2, 2) = page.at(1, 0);
  CHECK(played.texture() == expected);
  CHECK_THAT(Played(effect, {{"all.atlas", "sheet.png\nember\nbounds: 1, 0\n"}}).warnings,
             Has("all.atlas") && Has("'bounds' must be 4"));
}

}  // namespace pfx
