// What a sprite shows: textures, flipbooks, and the features that change its texels.
#include "darkroom.hpp"

namespace pfx {
namespace {

constexpr Rgba8 kYellow{255, 255, 0, 255};

Darkroom with_texture(const Image8& image, const std::string& fields = "",
                      const std::string& scene = "") {
  return Darkroom("emitters: [{texture: t.png, " + fields + "}]\n" + scene, {{"t.png", image}});
}

/// Red and green above blue and yellow.
Image8 quarters(int side) {
  Image8 image(2 * side, 2 * side);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = y < side ? (x < side ? kRed : kGreen) : (x < side ? kBlue : kYellow);
    }
  }
  return image;
}

TEST_CASE("a texture at its own size is copied, the right way up, in either space") {
  const Image8 texture = image_of(2, {kRed, {51, 102, 153, 255}, {1, 2, 3, 255}, kWhite});
  const std::string space = GENERATE(as<std::string>{}, "srgb", "linear");
  const Image8 image =
      with_texture(texture, "", "color_space: " + space).render({{.size = {2, 2}}});
  CHECK(image.at(15, 15) == texture.at(0, 0));
  CHECK(image.at(16, 15) == texture.at(1, 0));
  CHECK(image.at(15, 16) == texture.at(0, 1));
  CHECK(image.at(16, 16) == texture.at(1, 1));
}

TEST_CASE("a grey texture keeps its value apart from its alpha") {
  CHECK(with_texture(Image8(4, 4, {102, 102, 102, 51})).render({{}}).at(16, 16) ==
        Levels{20.4, 20.4, 20.4, 51});
}

TEST_CASE("the colour under a transparent texel makes no fringe") {
  const Image8 image =
      with_texture(image_of(2, {kRed, {0, 255, 0, 0}})).render({{.size = {16, 8}}});
  // 9/16 of the way from one texel's centre to the next.
  CHECK(image.at(16, 16) == Levels{255 * 7 / 16.0, 0, 0, 255 * 7 / 16.0});
}

TEST_CASE("the nearest filter keeps hard texels") {
  const Image8 image = with_texture(quarters(1), "filter: nearest").render({{.size = {16, 16}}});
  CHECK(image.at(15, 15) == kRed);
  CHECK(image.at(16, 16) == kYellow);
}

TEST_CASE("a reduced texture is averaged, and only along the axis that shrinks") {
  Image8 checks(64, 16, kBlack);
  for (int y = 0; y < 16; y += 2) {
    for (int x = 0; x < 64; x += 2) {
      checks.at(x, y) = kWhite;
    }
  }
  const Image8 image = with_texture(checks).render({{.size = {6, 16}}});
  CHECK(image.at(15, 8) == Levels{127.5, 127.5, 127.5, 255});
  CHECK(image.at(15, 9) == kBlack);
}

TEST_CASE("flipbook cells go by rows from the top left, and never bleed at any size") {
  const auto [frame, color] =
      GENERATE(table<float, Rgba8>({{0, kRed}, {1, kGreen}, {2, kBlue}, {3, kYellow}}));
  Darkroom darkroom = with_texture(quarters(13), "flipbook: {columns: 2, rows: 2}");
  for (const float size : {1.0F, 3.0F, 7.0F, 27.0F}) {
    const Image8 image =
        darkroom.render({{.position = {0.3, 0.3, 0}, .size = {size, size}, .frame = frame}});
    const auto count = static_cast<ptrdiff_t>(size * size);
    CHECK(std::ranges::count(image.pixels, color) == count);
    CHECK(std::ranges::count(image.pixels, kClear) == 32 * 32 - count);
  }
}

TEST_CASE("a cross-fade mixes in the next frame, which wraps at the last one used") {
  Darkroom darkroom =
      with_texture(quarters(4), "flipbook: {columns: 2, rows: 2, frames: 3, crossfade: true}");
  CHECK(darkroom.render({{.frame = 0.25}}).at(16, 16) == Levels{191.25, 63.75, 0, 255});
  CHECK(darkroom.render({{.frame = 2.5}}).at(16, 16) == Levels{127.5, 0, 127.5, 255});
}

TEST_CASE("a cross-fade shows both frames where only one has anything") {
  Darkroom darkroom = with_texture(image_of(4, {kRed, kClear, kClear, kGreen}),
                                   "filter: nearest, flipbook: {columns: 2, crossfade: true}");
  const Image8 image = darkroom.render({{.frame = 0.5}});
  CHECK(image.at(13, 16) == Levels{127.5, 0, 0, 127.5});
  CHECK(image.at(18, 16) == Levels{0, 127.5, 0, 127.5});
}

TEST_CASE("several textures of different sizes are one draw") {
  Darkroom darkroom("emitters: [{texture: {choose: [a.png, b.png]}}]",
                    {{"a.png", Image8(3, 5, kRed)}, {"b.png", Image8(40, 9, kBlue)}});
  const Image8 image = darkroom.render({{{-8, 0, 0}}, {.position = {8, 0, 0}, .texture = 1}});
  CHECK(image.at(8, 16) == kRed);
  CHECK(image.at(24, 16) == kBlue);
  CHECK(darkroom.renderer().peak_particle_draws() == 1);
}

TEST_CASE("scrolling slides the texture right and up, and wraps") {
  Darkroom darkroom = with_texture(quarters(4), "scroll: [0.25, 0.125]");
  // After a second, the top left texel is 2 pixels right, and 1 up: round at the bottom.
  const Image8 image = darkroom.render({{.age = 1}});
  CHECK(image.at(14, 19) == kRed);
  CHECK(image.at(13, 19) == kGreen);
  CHECK(image.at(14, 18) == kBlue);
}

TEST_CASE("a gradient map looks up luma times alpha") {
  const std::string map = "gradient_map: [red, '#00ff00', '#0000ff80']";
  CHECK(with_texture(Image8(2, 2, {51, 51, 51, 255}), map).render({{}}).at(16, 16) ==
        Levels{153, 102, 0, 255});
  CHECK(with_texture(Image8(2, 2, {255, 255, 255, 51}), map).render({{}}).at(16, 16) ==
        Levels{153 / 5.0, 102 / 5.0, 0, 51});
  CHECK(with_texture(Image8(2, 2, kWhite), map).render({{}}).at(16, 16) == Levels{0, 0, 128, 128});
}

TEST_CASE("dissolve cuts by the noise, with a rim along the cut") {
  const TestImages noise{
      {"n.png", image_of(4, {kBlack, {102, 0, 0, 255}, {153, 0, 0, 255}, kWhite})}};
  const auto row = [&](const std::string& fields, float amount) {
    Darkroom darkroom(
        "emitters: [{texture: builtin:square, dissolve: {texture: n.png, " + fields + "}}]", noise);
    const Image8 image = darkroom.render({{.size = {4, 4}, .dissolve = {amount, 0, 0}}});
    return std::vector(&image.at(14, 16), &image.at(18, 16));
  };
  const std::string rim = "softness: 0, edge: 0.2, edge_color: red";
  CHECK(row(rim, 0) == std::vector(4, kWhite));
  CHECK(row(rim, 0.5) == std::vector{kClear, kClear, kRed, kWhite});
  CHECK(row(rim, 1) == std::vector(4, kClear));
  // d = 0.4 - 0.5 * 1.5 + 0.5 = 0.15, which is 0.3 of the softness.
  CHECK(row("softness: 0.5", 0.5)[1] == Levels{76.5, 76.5, 76.5, 76.5});
}

TEST_CASE("distortion shifts what is behind it, the background too, and not what comes later") {
  const std::string post = GENERATE(as<std::string>{}, "", "post: {bloom: {threshold: 9}}");
  Darkroom darkroom(
      "background: {image: back.png}\n"
      "emitters: [{name: a, texture: builtin:square}, {name: haze, texture: t.png, distortion: 4},"
      " {name: b, texture: builtin:square}]\n" +
          post,
      {{"back.png", quarters(16)}, {"t.png", Image8(2, 2, kYellow)}});
  const Image8 image =
      darkroom.render({{{-4.5, 4.5, 0}, {1, 1}},
                       {.size = {20, 20}, .color = {1, 1, 1, 0.5}, .emitter = 1},
                       {.position = {4.5, -4.5, 0}, .size = {1, 1}, .emitter = 2}});
  // Everything under the sprite moves 2 pixels right and 2 up.
  CHECK(image.at(13, 9) == kWhite);
  CHECK(image.at(11, 11) == kRed);
  CHECK(image.at(17, 14) == kBlue);
  CHECK(image.at(17, 2) == kGreen);
  CHECK(image.at(20, 20) == kWhite);
}

}  // namespace
}  // namespace pfx
