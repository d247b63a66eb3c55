// Emission that repeats or varies, and the shapes and styles that engines' effects are made of.
#include <map>

#include "sim/rig.hpp"

namespace pfx {
namespace {

Particles crowd(const std::string& fields, double time = 0) {
  return Rig(lone("bursts: [{count: 8000}], life: 10, " + fields)).at(time);
}

}  // namespace

TEST_CASE("an emission that repeats starts its duration, bursts and keyframes again") {
  CHECK(Rig(lone("bursts: [{count: 3, time: 0.25}], repeat: 1, life: 9")).at(2.5).count() == 9);
  CHECK(Rig(lone("rate: 10, duration: 0.45, repeat: 1, life: 9")).at(2.9).count() == 15);
  const Particles p =
      Rig(lone("bursts: [{count: 1, time: 0.5}], repeat: 1, life: 9, size: {keys: {0: 0, 1: 8}}"))
          .at(1.6);
  REQUIRE(p.count() == 2);
  CHECK(p.size[1].x == Near(4, 1e-4));
}

TEST_CASE("each repetition has new random numbers, and a loop of them still closes") {
  Rig rig(
      lone("bursts: [{count: 1}], repeat: 1, life: 0.9, size: [1, 2]", "loop: true, duration: 2"));
  const float first = rig.at(0.5).size.at(0).x;
  CHECK(rig.at(1.5).size.at(0).x != first);
  CHECK(rig.at(2.5).size.at(0).x == first);
}

TEST_CASE("a burst's count is any of its range alike, and it comes by its probability") {
  const auto counts = [](const std::string& burst) {
    const Particles p = Rig(lone("life: 20, bursts: [{interval: 0.01, " + burst + "}]")).at(11.995);
    std::map<long, int> by_time;
    for (const float age : p.age) {
      ++by_time[std::lround(age * 100 - 0.5)];
    }
    std::map<int, int> tally;
    for (const auto& [time, count] : by_time) {
      ++tally[count];
    }
    return tally;
  };
  const std::map<int, int> ranged = counts("count: [2, 4]");
  CHECK(ranged.size() == 3);
  for (const int count : {2, 3, 4}) {
    CHECK(ranged.at(count) == Near(400, 60));
  }
  const std::map<int, int> rare = counts("count: 5, probability: 0.25");
  CHECK(rare.size() == 1);
  CHECK(rare.at(5) == Near(300, 55));
}

TEST_CASE("a share of a life ends it part of the way through its curves") {
  Rig rig(one("life_share: 0.5, size: 1, size_over_life: [0, 10]"));
  CHECK(rig.at(4.9).size.at(0).x == Near(4.9, 1e-3));
  CHECK(rig.at(5.1).count() == 0);
}

TEST_CASE("a vertical spread of 0 is a level fan of even angles") {
  const Particles p = crowd("speed: 1, direction: [1, 0, 0], spread: 60, vertical_spread: 0");
  CHECK(mean_of(p, [&](size_t i) { return std::abs(p.velocity[i].y); }) == Near(0, 1e-6));
  CHECK(mean_of(p, [&](size_t i) { return p.velocity[i].x; }) == Near(0.827, 0.01));  // sin a / a
}

TEST_CASE("a cone with a length is filled evenly, and launches away from its apex") {
  const Particles p = crowd("speed: 1, shape: {type: cone, radius: 0, angle: 45, length: 2}");
  CHECK(mean_of(p, [&](size_t i) { return p.position[i].y; }) == Near(1.5, 0.02));
  CHECK(mean_of(p, [&](size_t i) { return std::hypot(p.position[i].x, p.position[i].z); }) ==
        Near(1, 0.02));
  CHECK(mean_of(p, [&](size_t i) { return gap(glm::normalize(p.position[i]), p.velocity[i]); }) <
        1e-4);
  const Particles by_length = crowd("shape: {type: cone, angle: 45, length: 2, fill: radius}");
  CHECK(mean_of(by_length, [&](size_t i) { return by_length.position[i].y; }) == Near(1, 0.02));
}

TEST_CASE("a fan leans each launch by how far out it starts") {
  const Particles p = crowd("speed: 1, shape: {type: cone, radius: 2, angle: 45, fan: true}");
  CHECK(mean_of(p, [&](size_t i) {
          return std::abs(p.velocity[i].x / p.velocity[i].y - p.position[i].x / 2);
        }) < 1e-5);
}

TEST_CASE("hollow, projected and long shapes have their mean distances") {
  const auto [shape, distance] = GENERATE(table<std::string, double>({
      {"sphere, hollow: 0.5", 0.75 * (15.0 / 16) / (7.0 / 8)},
      {"circle, hollow: 0.5", 2.0 / 3 * (7.0 / 8) / (3.0 / 4)},
      {"sphere, fill: radius", 0.5},
      {"sphere, shell: true, projected: true", 0.7854},
      {"circle, length: 4, scale: [0.0001, 0.0001, 1]", 1},
  }));
  CAPTURE(shape);
  const Particles p = crowd("shape: {radius: 1, type: " + shape + "}");
  CHECK(mean_of(p, [&](size_t i) { return glm::length(p.position[i]); }) == Near(distance, 0.015));
}

TEST_CASE("a flat hollow cone has its two sides, and nothing between") {
  const Particles p = crowd("flat: true, shape: {type: cone, radius: 1, hollow: 0.5}");
  CHECK(mean_of(p, [&](size_t i) { return std::abs(p.position[i].x); }) == Near(0.75, 0.01));
  CHECK(mean_of(p, [&](size_t i) { return p.position[i].x; }) == Near(0, 0.03));
}

TEST_CASE("listed points keep their directions and colours, and turn with the shape") {
  const Particles p =
      Rig(lone("bursts: [{count: 2}], speed: 3, shape: {type: points, even: true, points: [[1, 0], "
               "[0, 2]], directions: [[0, 0, 5], [1, 0]], colors: [red, blue], orientation: [0, 0, "
               "90], offset: [10, 0]}"))
          .at(0);
  REQUIRE(p.count() == 2);
  CHECK(gap(p.position[0], {10, 1, 0}) + gap(p.position[1], {8, 0, 0}) < 1e-5);
  CHECK(gap(p.velocity[0], {0, 0, 3}) + gap(p.velocity[1], {0, 3, 0}) < 1e-5);
  CHECK(p.color == std::vector<glm::vec4>{{1, 0, 0, 1}, {0, 0, 1, 1}});
}

TEST_CASE("hue turns as HSV has it, and a tint reaches the living") {
  const auto [fields, color] = GENERATE(table<std::string, Vec3>({
      {"color: red, hue: 120", {0, 1, 0}},
      {"color: red, hue: -60", {1, 0, 1}},
      {"color: [0.5, 0.5, 0.5], hue: 77", {0.5, 0.5, 0.5}},
      {"color: red, hue: 60, hue_over_life: [0, 1]", {1, 0.5, 0}},
      {"color: yellow, tint: {keys: {0: white, 10: blue}}", {0.5, 0.5, 0}},
  }));
  CAPTURE(fields);
  CHECK(gap(Vec3(Rig(one(fields)).at(5).color[0]), color) < 1e-4);
}

TEST_CASE("a spin in three dimensions adds to the rotation about each axis") {
  const glm::mat3 turn = Rig(one("rotation_3d: [0, 30, 0], spin_3d: [0, 20, 0]")).at(3).turns.at(0);
  CHECK(gap(turn * glm::vec3(0, 0, 1), {1, 0, 0}) < 1e-5);
  CHECK(gap(turn * glm::vec3(0, 1, 0), {0, 1, 0}) < 1e-5);
}

}  // namespace pfx
