#include "sim/rig.hpp"

namespace pfx {
namespace {

constexpr const char* kFloor = "objects: [{type: plane, size: 100}]";

}  // namespace

TEST_CASE("a dropped particle bounces at the right time to the right height") {
  // From 5 under 10 it lands at t = 1 at speed 10, leaves at 6, and peaks 0.6 s later at 1.8.
  const int tick_rate = GENERATE(7, 120);
  Rig rig(one("position: [0, 5], velocity: [1, 0], gravity: [0, -10], collision: {bounce: 0.6}",
              fmt::format("{}, tick_rate: {}", kFloor, tick_rate)));
  CHECK(gap(rig.at(1.6).position[0], {1.6, 1.8, 0}) < 1e-3);
}

TEST_CASE("an elastic bounce keeps its energy") {
  Rig rig(one("position: [0, 0.3], speed: 0, gravity: [0, -10], collision: {bounce: 1}", kFloor));
  const Particles p = rig.at(9.9);
  CHECK(p.position[0].y + p.velocity[0].y * p.velocity[0].y / 20 == Near(0.3, 1e-3));
}

TEST_CASE("a resting particle does not jitter or sink") {
  const std::string object =
      GENERATE("type: plane, size: 4", "type: box, size: [4, 2, 4], position: [0, -1]",
               "type: cylinder, size: 2, position: [0, -1]");
  const double radius = GENERATE(0.0, 0.25);
  Rig rig(
      one(fmt::format("position: [0, 1], speed: 0, gravity: [0, -10], collision: {{radius: {}}}",
                      radius),
          "objects: [{" + object + "}]"));
  const float height = rig.at(3).position[0].y;
  CHECK(height == Near(radius, 1e-4));
  for (int i = 1; i < 100; ++i) {
    const Particles p = rig.at(3 + i * 0.013);
    REQUIRE(p.position[0].y == Near(height, 3e-6));
    REQUIRE(glm::length(p.velocity[0]) < 1e-5);
  }
}

TEST_CASE("friction stops a slide after v^2 / (2 mu g), and holds on a gentle slope") {
  Rig flat(one("velocity: [4, 0], gravity: [0, -10], collision: {friction: 0.5}", kFloor));
  CHECK(gap(flat.at(3).position[0], {1.6, 0, 0}) < 2e-3);
  const auto slid = [](double friction) {
    return glm::length(
        Rig(one(fmt::format("speed: 0, gravity: [0, -10], collision: {{friction: {}}}", friction),
                "objects: [{type: plane, size: 100, orientation: 30}]"))
            .at(2)
            .position[0]);
  };
  CHECK(slid(0.7) < 1e-3);
  CHECK(slid(0.2) == Near(20 * (0.5 - 0.2 * std::sqrt(0.75)), 0.01));
}

TEST_CASE("fast particles do not tunnel") {
  const std::string object =
      GENERATE("type: plane, orientation: 90", "type: box, size: [0.001, 1, 1]",
               "type: sphere, size: 0.01", "type: cylinder, size: 0.01");
  const Particles p = Rig(one("position: [-1, 0], velocity: [5000, 0], collision: {bounce: 1}",
                              "objects: [{" + object + "}]"))
                          .at(0.1);
  CHECK(p.velocity[0].x == Near(-5000, 0.1));
  CHECK(p.position[0].x == Near(-499, 0.05));
}

TEST_CASE("no particle leaves a closed room") {
  std::string walls;
  for (const char* wall :
       {"position: [0, -1]", "position: [0, 1]", "position: [1, 0], orientation: 90",
        "position: [-1, 0], orientation: 90", "position: [0, 0, 1], orientation: [90, 0]",
        "position: [0, 0, -1], orientation: [90, 0]"}) {
    walls += fmt::format("{{type: plane, size: 3, {}}}, ", wall);
  }
  const Particles p =
      Rig(lone("bursts: [{count: 500}], life: 9, speed: [1, 300], gravity: [3, -10, 2], "
               "collision: {bounce: [0, 1]}",
               "objects: [" + walls + "]"))
          .at(4);
  CHECK(mean_of(p, [&](size_t i) {
          return glm::all(glm::lessThan(glm::abs(p.position[i]), glm::vec3(1.001F)));
        }) == 1);
}

TEST_CASE("a sphere reflects about its normal, and a plane ends at its edge") {
  const Particles p =
      Rig(one(fmt::format("position: [-3, {}], velocity: [3, 0], collision: {{bounce: 1}}",
                          std::sqrt(0.5)),
              "objects: [{type: sphere, size: 2}]"))
          .at(2);
  CHECK(gap(p.velocity[0], {0, 3, 0}) < 1e-3);
  CHECK(
      Rig(one("position: [51, 1], velocity: [0, -2], collision: {}", kFloor)).at(1).position[0].y ==
      Near(-1, 1e-4));
}

TEST_CASE("a moving box strikes a particle, and carries one that sticks") {
  const std::string box =
      "objects: [{name: bat, position: {keys: {0: [-2, 0], 4: [6, 0]}}}, {name: other}]";
  CHECK(gap(Rig(one("position: [1, 0], speed: 0, collision: {with: [bat], bounce: 1}", box))
                .at(2)
                .velocity[0],
            {4, 0, 0}) < 1e-3);
  CHECK(gap(Rig(one("position: [1, 0], speed: 0, collision: {with: [bat], response: stick}", box))
                .at(5)
                .position[0],
            {6.5, 0, 0}) < 1e-3);
}

TEST_CASE("a particle that dies on impact gives its children the place and instant") {
  Rig rig(fmt::format(R"({{{}, emitters: [
    {{name: drop, bursts: [{{count: 1}}], life: 9, position: [0, 1], velocity: [1, -3],
      collision: {{response: die}}, sub_emitters: [{{emitter: splash, event: collision, count: 2}}]}},
    {{name: splash, speed: 0}}]}})",
                      kFloor));
  CHECK(rig.at(0.333).count() == 1);
  CHECK(rig.at(0.334).count() == 0);
  const Particles splash = rig.at(1, 1);
  REQUIRE(splash.count() == 2);
  CHECK(splash.age[0] == Near(2.0 / 3, 1e-5));
  CHECK(gap(splash.position[0], {1.0 / 3, 0, 0}) < 1e-4);
}

TEST_CASE("resting is no collision event") {
  Rig rig(fmt::format(R"({{{}, emitters: [
    {{name: a, bursts: [{{count: 1}}], life: 9, position: [0, 1], speed: 0, gravity: [0, -10],
      collision: {{bounce: 0}}, sub_emitters: [{{emitter: b, event: collision}}]}}, {{name: b, life: 9}}]}})",
                      kFloor));
  CHECK(rig.at(5, 1).count() == 1);
}

}  // namespace pfx
