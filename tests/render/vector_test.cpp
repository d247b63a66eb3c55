// Motion vectors and normals.
#include <cmath>

#include "darkroom.hpp"

namespace pfx {
namespace {

constexpr const char* kSolidSprites = "emitters: [{texture: builtin:square}]\n";

ImageF motion_of(Darkroom darkroom, const TestParticles& now, const TestParticles& next) {
  const Snapshot later = darkroom.snapshot(next, 0.5);
  const Plane plane =
      darkroom.renderer().data_plane(data_planes({"motion"})[0], darkroom.snapshot(now), &later);
  CHECK(plane.kind->name == "motion");
  return std::get<ImageF>(plane.image);
}

ImageF normals_of(Darkroom darkroom, const TestParticles& particles) {
  const Plane plane =
      darkroom.renderer().data_plane(data_planes({"normal"})[0], darkroom.snapshot(particles));
  CHECK(plane.kind->name == "normal");
  return std::get<ImageF>(plane.image);
}

void check_vector(const RgbaF& pixel, const glm::dvec4& expected) {
  CHECK(pixel.r == Near(expected.r, 0.01));
  CHECK(pixel.g == Near(expected.g, 0.01));
  CHECK(pixel.b == Near(expected.b, 0.01));
  CHECK(pixel.a == Near(expected.a, 0.01));
}

TEST_CASE("motion is in pixels right and up, for sprites and meshes") {
  // The pixel (18, 14) shows the point (2.5, 1.5).
  const std::string scene =
      GENERATE(as<std::string>{}, kSolidSprites, "emitters: [{mesh: builtin:box}]",
               "{emitters: [{texture: builtin:square, blur: true}], post: {supersample: 2}}");
  SECTION("translation, not multiplied by alpha") {
    const ImageF image = motion_of(Darkroom(scene), {{.color = {1, 1, 1, 0.5}}}, {{{3, -2, 0}}});
    check_vector(image.at(18, 14), {3, -2, 0, 0.5});
    CHECK(image.at(21, 14) == RgbaF{});
  }
  SECTION("growth") {
    check_vector(motion_of(Darkroom(scene), {{}}, {{.size = {16, 24}}}).at(18, 14), {2.5, 3, 0, 1});
  }
  SECTION("spin") {
    check_vector(motion_of(Darkroom(scene), {{}}, {{.rotation = 90}}).at(18, 14), {-4, 1, 0, 1});
  }
  SECTION("a particle that dies keeps its velocity") {
    check_vector(motion_of(Darkroom(scene), {{.velocity = {4, 6, 0}}}, {}).at(18, 14),
                 {2, 3, 0, 1});
  }
}

TEST_CASE("overlapping particles share a pixel's motion by how much each shows") {
  const TestParticles now{{.color = {1, 1, 1, 0.5}}, {.color = {1, 1, 1, 0.25}}};
  const TestParticles next{{{6, 0, 0}}, {{0, 6, 0}}};
  check_vector(motion_of(Darkroom(kSolidSprites), now, next).at(16, 16),
               {6 * 0.375 / 0.625, 6 * 0.25 / 0.625, 0, 0.625});
  check_vector(
      motion_of(Darkroom("emitters: [{texture: builtin:square, blend: additive}]"), now, next)
          .at(16, 16),
      {4, 2, 0, 0.625});
}

TEST_CASE("motion includes objects, which hide particles, and the camera") {
  const ImageF image = motion_of(
      Darkroom(kSolidSprites +
               std::string("objects: [{size: 4, position: {keys: {0: [0, 0, 9], 1: [0, 6, 9]}}}]\n"
                           "camera: {height: {keys: {0: 32, 0.5: 16}}}")),
      {{}}, {{}});
  check_vector(image.at(16, 15), {0.5, 0.5 + 3 * 2, 0, 1});
  check_vector(image.at(19, 15), {3.5, 0.5, 0, 1});
}

TEST_CASE("a ribbon's motion follows its texture") {
  Darkroom darkroom("emitters: [{trail: {texture: builtin:square}}]");
  Snapshot now = darkroom.snapshot({});
  Snapshot next = darkroom.snapshot({}, 1);
  add_test_ribbon(now.emitters[0], {{8, 0}, {-8, 0}}, 4);
  add_test_ribbon(next.emitters[0], {{11, 1}, {3, 1}, {-5, 1}}, 4);
  check_vector(
      std::get<ImageF>(darkroom.renderer().data_plane(data_planes({"motion"})[0], now, &next).image)
          .at(16, 16),
      {3, 1, 0, 1});
}

TEST_CASE("a sprite's normals are a ball's, however it is turned") {
  const float rotation = GENERATE(0.0F, 120.0F);
  const ImageF image =
      normals_of(Darkroom(kSolidSprites), {{.size = {20, 20}, .rotation = rotation}});
  check_vector(image.at(21, 12), {0.55, 0.35, std::sqrt(1 - 0.55 * 0.55 - 0.35 * 0.35), 1});
  CHECK(image.at(0, 0) == RgbaF{});
}

TEST_CASE("objects and meshes show their own normals") {
  const glm::dvec4 expected(0.5, 0, std::sqrt(0.75), 1);
  check_vector(normals_of(Darkroom("objects: [{size: 8, orientation: [0, 30, 0]}]"), {}).at(18, 16),
               expected);
  check_vector(normals_of(Darkroom("emitters: [{mesh: builtin:box, billboard: upright}]"),
                          {{.rotation = 30}})
                   .at(18, 16),
               expected);
}

TEST_CASE("a texture that scrolls has motion, along the sprite's own axes") {
  // Half a width and a quarter of a height a second, for half a second.
  const std::string scene = "emitters: [{texture: builtin:noise, scroll: [0.5, 0.25]}]";
  for (const float rotation : {0.0F, 90.0F}) {
    const TestParticles still{{.size = {16, 24}, .rotation = rotation}};
    const RgbaF pixel = motion_of(Darkroom(scene), still, still).at(18, 14);
    CHECK(pixel.r == Near(rotation == 0 ? 4 : -3, 0.01));
    CHECK(pixel.g == Near(rotation == 0 ? 3 : 4, 0.01));
  }
}

TEST_CASE("a sprite that lies in a plane has that plane's normal all over") {
  Darkroom darkroom("emitters: [{texture: builtin:square, billboard: plane}]");
  Snapshot snapshot = darkroom.snapshot({{.size = {16, 16}}});
  snapshot.emitters[0].bases = {{{1, 0, 0}, {0, 0.8, -0.6}, {0, 0.6, 0.8}}};
  const Plane plane = darkroom.renderer().data_plane(data_planes({"normal"})[0], snapshot);
  for (const int place : {11, 16, 20}) {
    check_vector(std::get<ImageF>(plane.image).at(place, place), {0, 0.6, 0.8, 1});
  }
}

}  // namespace
}  // namespace pfx
