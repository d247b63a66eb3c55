// Where sprites are drawn, in what order, and how they blend.
#include <cmath>
#include <numbers>

#include "darkroom.hpp"
#include "gl/handle.hpp"
#include "image/pixels.hpp"
#include "render/particles/batch.hpp"
#include "render/particles/depth_order.hpp"

namespace pfx {
namespace {

/// A scene with one emitter of solid squares, and these further fields of it.
std::string squares(const std::string& fields = "") {
  return "emitters: [{texture: builtin:square, " + fields + "}]\n";
}

constexpr glm::vec4 kRedTint{1, 0, 0, 1};
constexpr glm::vec4 kGreenTint{0, 1, 0, 1};
constexpr glm::vec4 kBlueTint{0, 0, 1, 1};

TEST_CASE("a solid #336699 particle is #336699 in either colour space") {
  const std::string space = GENERATE(as<std::string>{}, "srgb", "linear");
  const Image8 image =
      Darkroom(squares() + "color_space: " + space).render({{.color = {0.2, 0.4, 0.6, 1}}});
  CHECK(image.at(16, 16) == Rgba8{0x33, 0x66, 0x99, 255});
  CHECK(shown_area(image) == Rect{12, 12, 8, 8});
}

TEST_CASE("X is right, Y is up, and a sprite turns counter-clockwise about its pivot") {
  CHECK(shown_area(Darkroom(squares()).render({{{4, 8, 0}, {6, 2}}})) == Rect{17, 7, 6, 2});
  Darkroom darkroom(squares("pivot: [0, 1]"));
  CHECK(shown_area(darkroom.render({{.size = {6, 2}}})) == Rect{16, 14, 6, 2});
  CHECK(shown_area(darkroom.render({{.size = {6, 2}, .rotation = 90}})) == Rect{14, 10, 2, 6});
}

TEST_CASE("a level or tilted sprite is foreshortened by the cosine") {
  Darkroom above(squares("billboard: horizontal") +
                 "camera: {projection: orthographic, height: 32, position: [0, 5, 8.660254]}");
  CHECK(shown_area(above.render({{}})) == Rect{12, 14, 8, 4});

  Darkroom darkroom(squares("rotation_3d: [0, 60, 0]"));
  Snapshot tilted = darkroom.snapshot({{}});
  tilted.emitters[0].turns = {euler_rotation({0, 60, 0})};
  CHECK(shown_area(darkroom.render_snapshot(tilted)) == Rect{14, 12, 4, 8});
}

TEST_CASE("subtracting stops at black, so that later light is not swallowed") {
  Darkroom darkroom(
      "{background: [0.2, 0.2, 0.2], emitters: [{name: a, texture: builtin:square, blend: "
      "subtract}, "
      "{name: b, texture: builtin:square, blend: additive}]}");
  CHECK(darkroom.render({{}, {.color = {0.4, 0, 0, 1}, .emitter = 1}}).at(16, 16) ==
        Rgba8{102, 0, 0, 255});
}

TEST_CASE("only a lit draw has a block of lights, which needs a buffer") {
  const bool is_lit = GENERATE(false, true);
  // Only a shader multiplies, so GL draws both.
  Darkroom darkroom(squares(is_lit ? "blend: multiply, lit: true" : "blend: multiply") +
                    "lights: [{type: directional}]");
  darkroom.renderer().draw(darkroom.snapshot({{}}), 0);
  GLint program = 0;
  GLint blocks = -1;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
  CHECK(blocks == (is_lit ? 1 : 0));
}

TEST_CASE("a mesh is stretched along its own axes") {
  Darkroom darkroom("emitters: [{mesh: builtin:box, mesh_scale: [2, 0.5, 1]}]");
  CHECK(shown_area(darkroom.render({{.rotation = 90}})) == Rect{14, 8, 4, 16});
}

TEST_CASE("an orthographic camera clips nothing in depth") {
  const float z = GENERATE(-1e9F, 1e9F);
  CHECK(shown_area(Darkroom(squares()).render({{{0, 0, z}}})) == Rect{12, 12, 8, 8});
}

TEST_CASE("in perspective, size falls with distance and nothing behind the camera shows") {
  Darkroom darkroom(squares() + "camera: {position: [0, 0, 16], target: [0, 0, 0], fov: 90}");
  CHECK(shown_area(darkroom.render({{{0, 0, -16}}})) == Rect{14, 14, 4, 4});
  CHECK(shown_area(darkroom.render({{{0, 0, 16 - 1.6e6}, glm::vec2(4e5)}})) == Rect{14, 14, 4, 4});
  CHECK(shown_area(darkroom.render({{{0, 0, 17}}})).empty());
}

TEST_CASE("another size scales the picture about its centre, and spare width shows more") {
  Darkroom darkroom(squares(), {}, RenderSettings{{128, 64}});
  CHECK(shown_area(darkroom.render({{{-24, 4, 0}}})) == Rect{8, 16, 16, 16});
}

TEST_CASE("billboards") {
  const std::string from_above =
      "camera: {projection: orthographic, height: 32, position: [0, 1.7320508, 1], "
      "target: [0, 0, 0]}";
  SECTION("camera faces a view from above") {
    CHECK(shown_area(Darkroom(squares() + from_above).render({{}})) == Rect{12, 12, 8, 8});
  }
  SECTION("upright is shortened by the cosine of 60 degrees") {
    CHECK(shown_area(Darkroom(squares("billboard: upright") + from_above).render({{}})) ==
          Rect{12, 14, 8, 4});
  }
  SECTION("plane lies in the emitter's XY") {
    Darkroom darkroom(squares("billboard: plane"));
    Snapshot snapshot = darkroom.snapshot({{}});
    snapshot.emitters[0].orientation = {{0.5, 0, -0.8660254}, {0, 1, 0}, {0.8660254, 0, 0.5}};
    CHECK(shown_area(darkroom.render_snapshot(snapshot)) == Rect{14, 12, 4, 8});
  }
  SECTION("velocity puts the top ahead, and stretches by the motion across the view") {
    Darkroom darkroom(squares("billboard: velocity, stretch: 0.5, pivot: [0.5, 0]"));
    CHECK(shown_area(darkroom.render({{.size = {2, 4}, .velocity = {12, 0, 99}}})) ==
          Rect{6, 15, 10, 2});
    CHECK(shown_area(darkroom.render({{.size = {2, 4}}})) == Rect{15, 16, 2, 4});
  }
}

TEST_CASE("additive light sums, and adds no coverage") {
  Darkroom darkroom(squares("blend: additive"));
  const Image8 image = darkroom.render(
      {{.color = {0.2, 0.1, 0, 1}, .intensity = 2}, {.color = {0.4, 0.4, 0.8, 0.5}}});
  CHECK(image.at(16, 16) == Rgba8{153, 102, 102, 0});
  CHECK(darkroom.renderer().peak_particle_draws() == 1);
}

TEST_CASE("5,000 faint additions lose nothing") {
  const TestParticles faint(5000, {.color = {1, 1, 1, 0.0001}});
  CHECK(Darkroom(squares("blend: additive")).render(faint).at(16, 16) ==
        Levels{127.5, 127.5, 127.5, 0});
}

TEST_CASE("each blend mode follows its equation, with or without post") {
  // S = (0.5, 0.25, 0) and a = 0.5, over D = (0.8, 0.4, 0.2).
  const auto [blend, expected] = GENERATE(table<std::string, glm::dvec3>({
      {"alpha", {0.9, 0.45, 0.1}},
      {"additive", {1, 0.65, 0.2}},
      {"multiply", {0.8, 0.3, 0.1}},
      {"screen", {0.9, 0.55, 0.2}},
      {"subtract", {0.3, 0.15, 0.2}},
  }));
  const std::string post = GENERATE(as<std::string>{}, "", "post: {bloom: {threshold: 9}}");
  Darkroom darkroom(squares("blend: " + blend) + "background: [0.8, 0.4, 0.2]\n" + post);
  const Image8 image = darkroom.render({{.color = {1, 0.5, 0, 0.5}}});
  CHECK(image.at(16, 16) == Levels{expected.r * 255, expected.g * 255, expected.b * 255, 255});
  CHECK(image.at(0, 0) == Rgba8{204, 102, 51, 255});
}

TEST_CASE("linear space blends light, not levels") {
  Darkroom darkroom(squares() + "color_space: linear\nbackground: black");
  CHECK(darkroom.render({{.color = {1, 1, 1, 0.5}}}).at(16, 16).r == Near(level_of(0.5), 1));
}

TEST_CASE("alpha particles draw back to front, and in birth order at equal depth") {
  const TestParticles level{{.color = kRedTint}, {.color = kGreenTint}};
  const TestParticles first_in_front{{{0, 0, 1}, {8, 8}, kRedTint}, {.color = kGreenTint}};
  CHECK(Darkroom(squares()).render(level).at(16, 16) == kGreen);
  CHECK(Darkroom(squares()).render(first_in_front).at(16, 16) == kRed);
  CHECK(Darkroom(squares("newest_behind: true")).render(level).at(16, 16) == kRed);
}

TEST_CASE("the depth sort agrees with a stable comparison sort") {
  std::vector<glm::vec3> positions;
  std::vector<uint32_t> expected;
  for (uint32_t i = 0; i < 3000; ++i) {
    positions.emplace_back(0, 0, (static_cast<float>(i * 7919 % 401) - 200) * 0.37F);
    expected.push_back(i);
  }
  std::ranges::stable_sort(expected, {}, [&](uint32_t i) { return positions[i].z; });
  const SortSource source{positions};
  CHECK(back_to_front({&source, 1}, View({}, {{8, 8}, {8, 8}})).indices == expected);
}

TEST_CASE("emitters draw in their order, unless the scene asks for one depth order") {
  const std::string two =
      "emitters: [{name: a, texture: builtin:square}, {name: b, texture: builtin:square}]\n";
  const TestParticles sandwich{{{0, 0, 1}, {4, 4}, kRedTint},
                               {{0, 0, -1}, {12, 12}, kBlueTint},
                               {.color = kGreenTint, .emitter = 1}};
  CHECK(Darkroom(two).render(sandwich).at(16, 16) == kGreen);
  const Image8 image = Darkroom(two + "depth_sort: scene").render(sandwich);
  CHECK(image.at(16, 16) == kRed);
  CHECK(image.at(19, 16) == kGreen);
  CHECK(image.at(21, 16) == kBlue);
}

TEST_CASE("a hidden emitter draws nothing") {
  CHECK(shown_area(Darkroom(squares("visible: false")).render({{}})).empty());
}

TEST_CASE("a sprite with a clear border keeps its total light at any size and place") {
  Image8 framed(16, 16);
  for (int y = 2; y < 14; ++y) {
    std::fill_n(&framed.at(2, y), 12, kWhite);
  }
  Darkroom darkroom("{color_space: linear, emitters: [{texture: t.png}]}", {{"t.png", framed}},
                    float_settings());
  const float size = GENERATE(0.1F, 0.7F, 2.0F, 4.0F, 16.0F);
  const float offset = GENERATE(0.0F, 0.3F, 0.5F);
  const ImageF image = render_floats(darkroom, {{{offset, offset, 0}, glm::vec2(size)}});
  CHECK(total_red(image) == Approx(size * size * 144 / 256).epsilon(0.01));
}

TEST_CASE("only a round dot is drawn from a profile, and it looks the same") {
  Image8 dot(32, 32);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      const double q = std::max(1 - (std::pow(x - 15.5, 2) + std::pow(y - 15.5, 2)) / 256, 0.0);
      dot.at(x, y) = {255, 255, 255, static_cast<uint8_t>(std::lround(255 * q * q * q))};
    }
  }
  REQUIRE(fit_round_profile(change_depth<uint16_t>(dot)));
  const Image8 image =
      Darkroom("emitters: [{texture: t.png}]", {{"t.png", dot}}).render({{.size = {32, 32}}});
  for (int x = 0; x < 32; ++x) {
    CHECK(image.at(x, 13).a == Near(dot.at(x, 13).a, 1));
  }
  dot.at(9, 20).a += 2;
  CHECK_FALSE(fit_round_profile(change_depth<uint16_t>(dot)));
}

TEST_CASE("a swarm of tiny dots has the light of all of them") {
  // The integral of (1 - r^2)^2 over a disc of diameter d is pi d^2 / 12. The built-in dot's rim is
  // on the centres of its outer pixels.
  const float size = GENERATE(0.2F, 4.0F);
  TestParticles swarm;
  for (int i = 0; i < 5000; ++i) {
    swarm.push_back({{i % 71 * 0.31 - 11, i % 73 * 0.29 - 11, 0}, {size, size}});
  }
  Darkroom darkroom("{color_space: linear, emitters: [{blend: additive}]}", {}, float_settings());
  CHECK(total_red(render_floats(darkroom, swarm)) ==
        Approx(5000 * std::numbers::pi * std::pow(size * 63 / 64, 2) / 12).epsilon(0.005));
}

TEST_CASE("points and quads draw the same sprites, also across the frame's edge") {
  // A cross-fade, even of one frame, needs attributes that points do not carry.
  Darkroom points("emitters: [{texture: builtin:leaf}]");
  Darkroom quads("emitters: [{texture: builtin:leaf, flipbook: {crossfade: true}}]");
  const TestParticles leaves{{.position = {-17, 3, 0}, .size = {12, 9}, .rotation = 33},
                             {.position = {2.3, -1.7, 0}, .size = {5, 4}, .rotation = 200},
                             {.position = {17, -18, 0}, .size = {14, 14}, .rotation = 45}};
  const Image8 expected = quads.render(leaves);
  const Image8 image = points.render(leaves);
  CHECK(shown_area(image).width == 32);
  int worst = 0;
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    worst = std::max(worst, std::abs(image.pixels[i].a - expected.pixels[i].a));
  }
  CHECK(worst <= 1);
}

TEST_CASE("an emitter too large for one draw loses no particle") {
  TestParticles many(kMaxParticlesInDraw + 1, {{99, 0, 0}});
  many.front() = {{-8, 0, 0}};
  many.back() = {{8, 0, 0}};
  Darkroom darkroom(squares("blend: additive"));
  CHECK(shown_area(darkroom.render(many)) == Rect{4, 12, 24, 8});
  CHECK(darkroom.renderer().peak_particle_draws() == 2);
}

TEST_CASE("extreme particles spoil no other pixel") {
  Darkroom darkroom(squares("blend: additive") + "post: {tonemap: aces, bloom: {radius: 1}}");
  const Image8 image =
      darkroom.render({{.position = {-14, 14, 0}, .size = {2, 2}, .intensity = 3e38F},
                       {.position = {3e38F, 3e38F, 3e38F}},
                       {.size = glm::vec2(3e38F)},
                       {.size = glm::vec2(1e-30F)},
                       {.size = glm::vec2(0)}});
  CHECK(image.at(1, 1) == Rgba8{255, 255, 255, 0});
  CHECK(image.at(24, 24) == kClear);
}

TEST_CASE("a frame does not depend on the frames before it") {
  const std::string scene =
      "{size: [96, 96], background: navy, post: {supersample: 2, bloom: {threshold: 0, radius: 4}},"
      " emitters: [{}]}";
  const TestParticles later{{{5, 5, 0}, {3, 3}}};
  Darkroom used(scene);
  used.render({{{-9, -9, 0}, {2, 2}}});
  CHECK(used.render(later) == Darkroom(scene).render(later));
}

}  // namespace
}  // namespace pfx
