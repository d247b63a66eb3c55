#include "world/world.hpp"

#include <glm/geometric.hpp>

#include "loader/scenes.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {
namespace {

bool close_to(const Vec3& a, const Vec3& b) {
  return glm::distance(a, b) < 1e-5;
}

}  // namespace

TEST_CASE("orientations turn about X, then Y, then Z") {
  CHECK(close_to(euler_rotation({0, 0, 90}) * Vec3(1, 0, 0), {0, 1, 0}));
  CHECK(close_to(euler_rotation({90, 90, 0}) * Vec3(0, 1, 0), {1, 0, 0}));
}

TEST_CASE("a child follows its parent's position, turn and scale, but not its size") {
  const auto scene = load_text(R"(
objects: [{name: arm, size: 9, scale: 2, position: [0, 0, 1], orientation: {keys: {0: 0, 1: 90}}}]
emitters: [{parent: arm, position: [1, 0, 0]}]
camera: {parent: arm, position: [0, 0, 2], target: [0, 0, 0]}
)")
                         .scene;
  const World world(*scene);
  CHECK(close_to(world.transform(world.emitters()[0].node, 1).position, {0, 2, 1}));
  CHECK(world.velocity(world.emitters()[0].node, 0).y == Near(3.14159, 0.01));
  CHECK(close_to(world.pose(1).camera.view * glm::vec4(0, 2, 1, 1), {2, 0, -4}));
}

TEST_CASE("along_path points +Y along the motion, and keeps it at rest") {
  const auto scene = load_text(R"(
emitters: [{orientation: along_path, position: {keys: {1: [0, 0], 2: [3, 0], 3: [3, -1]}}}]
)")
                         .scene;
  const World world(*scene);
  const auto up = [&](double time) {
    return world.transform(world.emitters()[0].node, time).rotation[1];
  };
  CHECK(close_to(up(0), {1, 0, 0}));
  CHECK(close_to(up(1.5), {1, 0, 0}));
  CHECK(close_to(up(2.5), {0, -1, 0}));
  CHECK(close_to(up(9), {0, -1, 0}));
}

TEST_CASE("a light flickers within its amount, and repeats in a loop") {
  const auto scene = load_text("lights: [{intensity: 2, flicker: {amount: 0.5, rate: 7.3}}]").scene;
  const World world(*scene, 2);
  float least = 9;
  float most = 0;
  for (int i = 0; i < 200; ++i) {
    const float now = world.pose(i * 0.01).lights[0].radiance.r;
    REQUIRE(world.pose(i * 0.01 + 2).lights[0].radiance.r == Near(now, 1e-5));
    least = std::min(least, now);
    most = std::max(most, now);
  }
  CHECK((least >= 1 && least < 1.7));
  CHECK((most <= 3 && most > 2.3));
}

TEST_CASE("each placed effect has its own place, clock and random stream") {
  const TempDir dir;
  dir.write("torch.yaml",
            "{lights: [{position: {keys: {0: [0, 0], 1: [0, 1]}}}], emitters: [{name: flame}]}");
  const auto scene = load_file(dir.write("hall.yaml", R"(
effects:
  - {name: a, file: torch.yaml}
  - {name: b, file: torch.yaml, position: [5, 0], scale: 2, start: 0.5}
emitters: [{name: dust}]
)"))
                         .scene;
  const World world(*scene);
  REQUIRE(world.emitters().size() == 3);
  CHECK(world.emitters()[1].name == "b/flame");
  CHECK(world.emitters()[0].stream != world.emitters()[1].stream);
  CHECK(close_to(world.pose(1).lights[0].position, {0, 1, 0}));
  CHECK(close_to(world.pose(1).lights[1].position, {5, 1, 0}));
}

TEST_CASE("a camera on its target, or looking straight down, has a view") {
  const auto view = [](const char* text) {
    return World(*load_text(text).scene).pose(0).camera.view;
  };
  CHECK(close_to(view("camera: {position: [0, 0, 0], target: [0, 0, 0]}") * glm::vec4(1, 2, 3, 1),
                 {1, 2, 3}));
  CHECK(close_to(view("camera: {position: [0, 5, 0], target: [0, 0, 0]}") * glm::vec4(1, 0, -2, 1),
                 {1, 2, -5}));
}

}  // namespace pfx
