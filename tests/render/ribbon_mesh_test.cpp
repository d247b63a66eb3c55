// Particles that are not sprites.
#include <cmath>

#include "darkroom.hpp"

namespace pfx {
namespace {

constexpr const char* kSolidTrail = "emitters: [{trail: {texture: builtin:square}}]";

Image8 render_ribbon(Darkroom darkroom, const std::vector<glm::vec2>& path, float width,
                     float alpha = 1) {
  Snapshot snapshot = darkroom.snapshot({});
  add_test_ribbon(snapshot.emitters[0], path, width, alpha);
  return darkroom.render_snapshot(snapshot);
}

TEST_CASE("a straight ribbon is a rectangle, though some of its points coincide") {
  const Image8 image = render_ribbon(Darkroom(kSolidTrail), {{-8, 0}, {-8, 0}, {0, 0}, {8, 0}}, 4);
  CHECK(shown_area(image) == Rect{8, 14, 16, 4});
  CHECK(std::ranges::count(image.pixels, kWhite) == 64);
  CHECK(shown_area(render_ribbon(Darkroom(kSolidTrail), {{1, 1}, {1, 1}}, 4)).empty());
}

TEST_CASE("a ribbon's texture starts at the head, and tiles") {
  const Image8 image =
      render_ribbon(Darkroom("emitters: [{filter: nearest, trail: {texture: t.png, tiles: 2}}]",
                             {{"t.png", image_of(2, {kRed, kGreen, kBlue, kBlue})}}),
                    {{-8, 0}, {8, 0}}, 4);
  CHECK(std::vector{image.at(9, 14), image.at(13, 14), image.at(17, 14), image.at(21, 14)} ==
        std::vector{kRed, kGreen, kRed, kGreen});
  CHECK(image.at(9, 17) == kBlue);
}

TEST_CASE("a ribbon thinner than a pixel keeps its light") {
  const float y = GENERATE(0.0F, 0.2F, 0.5F);
  const Image8 image = render_ribbon(Darkroom(kSolidTrail), {{-8, y}, {8, y}}, 0.25);
  CHECK(total_red(image) / 255 == Near(16 * 0.25, 0.07));
}

TEST_CASE("a textured ribbon fades in under its sprite, over half its width") {
  const auto row = [](const std::string& head) {
    const Image8 image =
        render_ribbon(Darkroom("emitters: [{trail: {texture: t.png, head: " + head + "}}]",
                               {{"t.png", Image8(2, 2, kRed)}}),
                      {{-8, 0}, {8, 0}}, 4);
    return std::vector<int>{image.at(8, 16).a, image.at(9, 16).a, image.at(10, 16).a};
  };
  // 3 s^2 - 2 s^3 at a quarter and at three quarters.
  CHECK(row("true") == std::vector{40, 215, 255});
  CHECK(row("false") == std::vector{255, 255, 255});
}

TEST_CASE("a corner has no gap and is blended once, however close its points are") {
  const float spacing = GENERATE(12.0F, 1.0F);
  std::vector<glm::vec2> path;
  for (int step = 0; static_cast<float>(step) * spacing <= 24; ++step) {
    const float s = static_cast<float>(step) * spacing - 12;
    path.emplace_back(std::min(s, 0.0F), std::max(s, 0.0F));
  }
  const Image8 image = render_ribbon(Darkroom(kSolidTrail), path, 6, 0.4F);
  // Two arms of 6 by 12 along their middle lines, mitred.
  CHECK(std::ranges::count(image.pixels, Rgba8{102, 102, 102, 102}) == 144);
  CHECK(std::ranges::count(image.pixels, kClear) == 32 * 32 - 144);
}

TEST_CASE("a ribbon that turns right back grows no spike") {
  const Image8 image = render_ribbon(Darkroom(kSolidTrail), {{-8, 0}, {4, 0}, {-8, 0.01}}, 4);
  CHECK(shown_area(image).x + shown_area(image).width == 20);
}

TEST_CASE("two ribbons are one draw with nothing between them, and `head` hides the sprite") {
  Darkroom darkroom("emitters: [{trail: {texture: builtin:square, head: false}}]");
  Snapshot snapshot = darkroom.snapshot({{}});
  add_test_ribbon(snapshot.emitters[0], {{-8, 8}, {8, 8}}, 2);
  add_test_ribbon(snapshot.emitters[0], {{-8, -8}, {8, -8}}, 2);
  CHECK(total_red(darkroom.render_snapshot(snapshot)) == 255 * 64);
  CHECK(darkroom.renderer().peak_particle_draws() == 1);
}

TEST_CASE("a mesh particle is scaled by width and height, and turned about its axis") {
  Darkroom darkroom("emitters: [{mesh: builtin:box}]");
  CHECK(shown_area(darkroom.render({{.size = {4, 10}}})) == Rect{14, 11, 4, 10});
  CHECK(shown_area(darkroom.render({{.size = {4, 10}, .rotation = 90}})) == Rect{11, 14, 10, 4});
  // Counter-clockwise, the top goes left.
  CHECK(darkroom.render({{.size = {2, 20}, .rotation = 45}}).at(10, 10) == kWhite);
  CHECK(darkroom.renderer().peak_particle_draws() == 1);
}

TEST_CASE("a mesh's +Y can follow its motion") {
  Darkroom darkroom("emitters: [{mesh: builtin:box, billboard: velocity}]");
  CHECK(shown_area(darkroom.render({{.size = {4, 10}, .velocity = {3, 0, 0}}})) ==
        Rect{11, 14, 10, 4});
}

TEST_CASE("a closed translucent mesh is blended once") {
  const std::string shape = GENERATE(as<std::string>{}, "box", "sphere", "cylinder");
  Darkroom darkroom("emitters: [{blend: additive, mesh: builtin:" + shape + "}]");
  CHECK(darkroom.render({{.color = {1, 1, 1, 0.4}}}).at(16, 16).r == 102);
}

TEST_CASE("meshes that cross hide each other by their surfaces") {
  Darkroom darkroom("emitters: [{mesh: builtin:box}]");
  // The red one's centre is farther, but its front is nearer.
  const Image8 image =
      darkroom.render({{{0, 0, -1}, {8, 2}, {1, 0, 0, 1}}, {{0, 0, 0}, {2, 8}, {0, 1, 0, 1}}});
  CHECK(image.at(16, 16) == kRed);
  CHECK(image.at(16, 13) == kGreen);
}

TEST_CASE("a lit mesh shows its near side, by its normals") {
  Darkroom darkroom(
      "lights: [{position: [0.5, 0.5, 8], intensity: 8}]\n"
      "emitters: [{mesh: builtin:box, lit: true}]");
  CHECK(darkroom.render({{}}).at(16, 15).r == Near(level_of(8.0 / 16), 1));
}

TEST_CASE("with depth_sort: scene, a ribbon passes behind one sprite and before another") {
  Darkroom darkroom(R"(
depth_sort: scene
emitters:
  - {name: a, trail: {texture: builtin:square, head: false}}
  - {name: b, texture: builtin:square}
)");
  Snapshot snapshot =
      darkroom.snapshot({{.position = {-8, 0, 0}, .color = {1, 0, 0, 1}, .emitter = 1},
                         {.position = {8, 0, 0}, .color = {1, 0, 0, 1}, .emitter = 1}});
  add_test_ribbon(snapshot.emitters[0], {{-15, 0}, {-2, 0}, {2, 0}, {15, 0}}, 4);
  for (TrailPoint& point : snapshot.emitters[0].trail_points) {
    point.position.z = point.position.x / 10;
  }
  const Image8 image = darkroom.render_snapshot(snapshot);
  CHECK(image.at(8, 16) == kRed);
  CHECK(image.at(16, 16) == kWhite);
  CHECK(image.at(24, 16) == kWhite);
}

TEST_CASE("a sprite or a mesh that has stopped points along its heading") {
  Darkroom darkroom(
      GENERATE(as<std::string>{}, "emitters: [{mesh: builtin:box, billboard: velocity}]",
               "emitters: [{texture: builtin:square, billboard: velocity, stretch: 9}]"));
  Snapshot snapshot = darkroom.snapshot({{.size = {2, 12}}});
  snapshot.emitters[0].heading = {{5, 0, 0}};
  CHECK(shown_area(darkroom.render_snapshot(snapshot)) == Rect{10, 15, 12, 2});
}

}  // namespace
}  // namespace pfx
