#include "sim/rig.hpp"

namespace pfx {

TEST_CASE("curves multiply their fields") {
  const Particles p = Rig(one(R"(velocity: [3, 4], size: 2, aspect: 3, size_over_life: [0, 1, 0],
    width_over_life: [1, 5], height_over_life: {keys: [0, 16], interpolation: ease_in}, size_by_speed: {0: 0, 10: 2},
    color: [1, 1, 0.5], color_over_life: [[1, 0, 1], [0, 1, 1, 0]], color_by_speed: {0: white, 10: [0, 1, 1]},
    alpha_over_life: [1, 0], intensity: 4, intensity_over_life: [0, 1])"))
                          .at(2.5);
  CHECK(gap({p.size[0], 0}, {2, 3, 0}) < 1e-5);
  CHECK(gap(p.color[0], {0.375, 0.25, 0.5}) < 1e-5);
  CHECK(p.color[0].a == Near(0.75 * 0.75, 1e-6));
  CHECK(p.intensity[0] == Near(1, 1e-6));
}

TEST_CASE("rotation is the integral of the spin") {
  CHECK(Rig(one("rotation: 5, spin: 90")).at(2).rotation[0] == 185);
  CHECK(Rig(one("spin: 100, spin_over_life: [1, 0]")).at(5).rotation[0] == Near(375, 1e-3));
  CHECK(Rig(one("rotation: 10, rotation_over_life: [0, 4]")).at(5).rotation[0] == 20);
  CHECK(Rig(one("direction: 120, rotate_to_launch: true")).at(5).rotation[0] == Near(120, 1e-3));
}

TEST_CASE("ranges in a curve are drawn once, or for each key, and may be clamped") {
  const auto variance_at_middle = [](const std::string& curve) {
    const Particles p =
        Rig(lone("bursts: [{count: 20000}], rotation: 1, rotation_over_life: " + curve)).at(0.5);
    return mean_of(p, [&](size_t i) { return p.rotation[i] * p.rotation[i]; });
  };
  CHECK(variance_at_middle("[[-1, 1], [-1, 1]]") == Near(1.0 / 3, 0.01));
  CHECK(variance_at_middle("{keys: [[-1, 1], [-1, 1]], per_key: true}") == Near(1.0 / 6, 0.01));
  CHECK(variance_at_middle("{keys: [[-1, 1], [-1, 1]], clamp: true}") == Near(1.0 / 6, 0.01));
}

TEST_CASE("flipbook frames") {
  const auto frame = [](const std::string& fields, double time) {
    return Rig(one("flipbook: {columns: 4, rows: 2, " + fields + "}")).at(time).frame[0];
  };
  CHECK(frame("frame_time: 0.1", 0.299) == 2);
  CHECK(frame("frame_time: 0.1", 0.3) == 3);
  CHECK(frame("frame_time: 0.1", 0.95) == 1);
  CHECK(frame("frame_time: 0.1, frames: 5, start_frame: 2", 0.45) == 1);
  CHECK(frame("frame_time: 0.1, crossfade: true", 0.225) == Near(2.25, 1e-5));
  CHECK(frame("", 2.5) == 2);
  CHECK(frame("crossfade: true", 9.9) == 7);
  CHECK(frame("frame_over_life: [7, 0]", 5) == 3);
  CHECK(Rig(one("size: 2, flipbook: {columns: 4, rows: 2}")).at(0).size[0] == glm::vec2(2, 4));
}

TEST_CASE("start frames and textures are drawn evenly, or taken in turn") {
  const std::string choice = "texture: {choose: ['builtin:soft', 'builtin:star', 'builtin:ring']}";
  const Particles p = Rig(lone("bursts: [{count: 20000}], flipbook: {columns: 4, frame_time: 0, "
                               "start_frame: [0, 3]}, " +
                               choice))
                          .at(0.5);
  CHECK(mean_of(p, [&](size_t i) { return p.frame[i] == 3; }) == Near(0.25, 0.015));
  CHECK(mean_of(p, [&](size_t i) { return p.texture[i] == 2; }) == Near(1.0 / 3, 0.015));
  CHECK(Rig(lone("rate: 10, textures_in_turn: true, " + choice)).at(0.4).texture ==
        std::vector<uint16_t>{0, 1, 2, 0, 1});
}

TEST_CASE("a trail follows the recent path, and drains after death") {
  Rig rig(
      lone("bursts: [{count: 1}], life: 1, size: 2, velocity: [4, 0], gravity: [0, -2], "
           "trail: {duration: 0.5, color_over_length: [white, black]}"));
  const auto check_path = [&](double time, double head, double tail) {
    const Particles p = rig.at(time);
    REQUIRE(p.ribbons.size() == 1);
    CHECK(p.trail_points.front().position.x == Near(4 * head, 1e-4));
    CHECK(p.trail_points.back().position.x == Near(4 * tail, 1e-4));
    for (const TrailPoint& point : p.trail_points) {
      const double t = point.position.x / 4;
      REQUIRE(point.position.y == Near(-t * t, 1e-4));
      REQUIRE(point.along == Near((time - t) / (time - tail), 1e-4));
      REQUIRE(point.width == Near(2 * (1 - point.along), 1e-5));
      REQUIRE(point.color.r == Near(1 - point.along, 1e-5));
    }
  };
  check_path(0.211, 0.211, 0);
  check_path(0.9, 0.9, 0.4);
  check_path(1.3, 1, 0.8);
  CHECK(rig.at(1.3).count() == 0);
  CHECK(rig.at(1.5).ribbons.empty());
}

TEST_CASE("the brightest particles carry lights") {
  Rig rig(
      lone("rate: 10, velocity: [1, 0], color: red, alpha_over_life: [1, 0], light: {intensity: 2, "
           "max_lights: 2}"));
  const std::vector<LightPose> lights = rig.simulation.sample(0.55).pose.lights;
  REQUIRE(lights.size() == 2);
  CHECK(gap(lights[1].position, {0.15, 0, 0}) < 1e-5);
  CHECK(gap(lights[1].radiance, {1.7, 0, 0}) < 1e-5);
}

TEST_CASE("sub-emitters fire at birth, at death and along the path, and inherit") {
  Rig rig(R"(emitters:
    - {name: born, speed: 0, life: 9}
    - {name: died, speed: 0, life: 9, color: [1, 1, 0.5]}
    - {name: path, speed: 0, life: 9}
    - name: parent
      bursts: [{time: 0.013, count: 1}]
      position: [0, 1]
      velocity: [2, 0]
      color_over_life: [red, blue]
      sub_emitters:
        - {emitter: born, event: birth, count: 3}
        - {emitter: died, event: death, inherit_velocity: 0.5, inherit_color: true}
        - {emitter: path, event: path, rate: 8}
  )");
  CHECK(rig.at(0.013, 0).position == std::vector<glm::vec3>(3, {0, 1, 0}));
  CHECK(rig.at(1.012, 1).count() == 0);
  const Particles died = rig.at(2.013, 1);
  REQUIRE(died.count() == 1);
  CHECK(gap(died.position[0], {3, 1, 0}) < 1e-4);
  CHECK(gap(died.color[0], {0, 0, 0.5}) < 1e-6);
  const Particles path = rig.at(2.013, 2);
  REQUIRE(path.count() == 8);
  CHECK(path.position[7].x == Near(1.75, 1e-4));
}

}  // namespace pfx
