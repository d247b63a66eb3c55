// Post, backgrounds and overlays.
#include <cmath>

#include "darkroom.hpp"

namespace pfx {
namespace {

constexpr const char* kOneEmitter = "emitters: [{texture: builtin:square}]\n";

TEST_CASE("exposure and tone mapping work on linear light, and leave the background alone") {
  const double x = 3 * linear_of(0.5);
  const auto [tonemap, expected] = GENERATE_COPY(table<std::string, double>({
      {"none", x},
      {"reinhard", x / (1 + x)},
      {"aces", x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)},
      {"soft", x},
  }));
  const std::string space = GENERATE(as<std::string>{}, "srgb", "linear");
  Darkroom darkroom(kOneEmitter + ("post: {exposure: 3, tonemap: " + tonemap + "}\n") +
                    "background: '#336699'\ncolor_space: " + space);
  const Image8 image = darkroom.render({{{-8, 0, 0}, {4, 4}, {0.5, 0, 0, 1}}, {{8, 0, 0}}});
  CHECK(image.at(8, 16) == Levels{level_of(expected), 0, 0, 255});
  CHECK(image.at(16, 16) == Rgba8{0x33, 0x66, 0x99, 255});
  CHECK(image.at(0, 0) == Rgba8{0x33, 0x66, 0x99, 255});
}

/// The glow of 16 square units of light 5, and the standard deviation of its spread in pixels.
std::pair<double, double> glow_of(double radius, int side) {
  Darkroom darkroom(
      kOneEmitter +
          ("post: {bloom: {intensity: 0.5, threshold: 1, radius: " + std::to_string(radius) +
           "}}\n") +
          "size: [128, 128]\ncamera: {projection: orthographic, height: 128}\ncolor_space: linear",
      {}, float_settings({side, side}));
  const ImageF image = render_floats(darkroom, {{.size = {4, 4}, .intensity = 5}});
  double sum = 0;
  double moment = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double glow = image.at(x, y).r - 5 * image.at(x, y).a;
      sum += glow;
      moment += glow * std::pow(x + 0.5 - side / 2.0, 2);
    }
  }
  return {sum, std::sqrt(moment / sum)};
}

TEST_CASE("bloom adds its share of the light above the threshold") {
  CHECK(glow_of(GENERATE(1.0, 7.0, 16.0), 128).first == Approx(16 * (5 - 1) * 0.5).epsilon(0.01));
}

TEST_CASE("bloom spreads in step with its radius and with the frame's size") {
  const double spread = glow_of(16, 128).second;
  CHECK(spread > 16 / 4.0);
  CHECK(spread < 16 / 2.0);
  CHECK(glow_of(24, 128).second == Approx(spread * 1.5).epsilon(0.1));
  CHECK(glow_of(16, 256).second == Approx(spread * 2).epsilon(0.1));
}

TEST_CASE("the narrowest bloom falls off smoothly, with no hard rim") {
  // A 1.7 px Gaussian of an 8 px square's light of 0.5 is 0.19, 0.092 and 0.034 in the three
  // pixels past its edge: 120, 86 and 52 in sRGB.
  Darkroom darkroom(
      kOneEmitter + std::string("background: black\npost: {bloom: {radius: 1, threshold: 0}}"), {},
      RenderSettings{{32, 32}});
  const Image8 image = darkroom.render({{.color = {1, 1, 1, 1}}});
  CHECK(image.at(20, 16).r == Near(120, 8));
  CHECK(image.at(21, 16).r == Near(86, 8));
  CHECK(image.at(22, 16).r == Near(52, 8));
}

TEST_CASE("bloom reaches straight alpha with its own hue, and skips dim light") {
  Darkroom darkroom(kOneEmitter + std::string("post: {bloom: {threshold: 0.8}}"), {},
                    RenderSettings{{32, 32}});
  const Rgba8 glow = darkroom.render({{.color = {1, 0, 0, 1}, .intensity = 2}}).at(22, 16);
  CHECK(glow.a > 20);
  CHECK(glow == Levels{255, 0, 0, 1.0 * glow.a, 12});
  CHECK(shown_area(darkroom.render({{.color = {0.8, 0, 0, 1}}})) == Rect{12, 12, 8, 8});
}

TEST_CASE("supersampling gives an edge its share of a pixel") {
  Darkroom darkroom(kOneEmitter + std::string("post: {supersample: 4}"));
  const Image8 image = darkroom.render({{{0.25, 0, 0}}});
  CHECK(image.at(12, 16).a == 191);
  CHECK(image.at(16, 16) == kWhite);
  CHECK(image.at(20, 16).a == 64);
}

TEST_CASE("a frame past the driver's limit is an error that says what to change") {
  CHECK_THROWS_WITH(Darkroom("{size: [16384, 1], post: {supersample: 8}}"),
                    Has("131072x8") && Has("supersample"));
}

TEST_CASE("a background image covers the frame, over the colour") {
  const std::string post = GENERATE(as<std::string>{}, "", "post: {exposure: 0.1}");
  Darkroom darkroom(
      "filter: nearest\nbackground: {color: blue, image: t.png}\n" + post,
      {{"t.png", image_of(4, {kWhite, kRed, kClear, kWhite, kWhite, kGreen, kGreen, kWhite})}});
  const Image8 image = darkroom.render();
  CHECK(image.at(0, 0) == kRed);
  CHECK(image.at(31, 0) == kBlue);
  CHECK(image.at(0, 31) == kGreen);
}

TEST_CASE("an overlay is exact, comes after post, and scales with the frame") {
  const std::string scene = "overlays: [{image: t.png, position: [3, 5]}]\npost: {exposure: 0.1}";
  const TestImages images{{"t.png", image_of(2, {kRed, {51, 102, 153, 255}})}};
  const Image8 image = Darkroom(scene, images).render();
  CHECK(shown_area(image) == Rect{3, 5, 2, 1});
  CHECK(image.at(4, 5) == Rgba8{51, 102, 153, 255});
  CHECK(shown_area(Darkroom(scene, images, RenderSettings{{96, 64}}).render()) ==
        Rect{22, 10, 4, 2});
}

TEST_CASE("light past white does not shine through a translucent overlay") {
  Darkroom darkroom(kOneEmitter + std::string("overlays: [{image: t.png, opacity: 0.6}]"),
                    {{"t.png", Image8(32, 32, kBlack)}});
  CHECK(darkroom.render({{.intensity = 9}}).at(16, 16) == Rgba8{102, 102, 102, 255});
}

}  // namespace
}  // namespace pfx
