#include <numbers>

#include "sim/rig.hpp"

namespace pfx {

TEST_CASE("under gravity the path is the exact parabola, at any tick rate and between ticks") {
  const int tick_rate = GENERATE(3, 120);
  const Particles p = Rig(lone("rate: 7, life: 9, velocity: [1, 5, 0], gravity: [0, -10, 0]",
                               fmt::format("tick_rate: {}", tick_rate)))
                          .at(1.2345);
  REQUIRE(p.count() == 9);
  for (size_t k = 0; k < p.count(); ++k) {
    const double t = 1.2345 - static_cast<double>(k) / 7;
    CHECK(gap(p.position[k], {t, 5 * t - 5 * t * t, 0}) < 2e-5);
    CHECK(gap(p.velocity[k], {1, 5 - 10 * t, 0}) < 2e-5);
  }
}

TEST_CASE("drag decays exponentially to the terminal velocity, however strong") {
  const double k = GENERATE(0.001, 2.0, 100.0, 1e5);
  const Particles p =
      Rig(one(fmt::format("velocity: [3, 0], gravity: [0, -10], drag: {}", k))).at(1);
  const double f = -std::expm1(-k) / k;
  CHECK(gap(p.velocity[0], {3 * std::exp(-k), -10 * f, 0}) < 1e-4);
  CHECK(gap(p.position[0], {3 * f, -10 * (1 - f) / k, 0}) < 1e-4);
}

TEST_CASE("each force follows its closed form") {
  constexpr double kPi = std::numbers::pi;
  const auto [fields, position] = GENERATE_COPY(table<const char*, Vec3>({
      {"speed: 0, forces: [{type: acceleration, direction: [0, 2], strength: 3}]", {0, 3, 0}},
      {"speed: 0, forces: [{type: acceleration, strength: {keys: {0: 0, 1: 6}}}]", {1, 0, 0}},
      {"speed: 0, forces: [{type: wind, strength: 2, drag: 1}]", {2 * std::exp(-1), 0, 0}},
      {"speed: 0, forces: [{type: drift, strength: 20, strength_over_life: [0, 1]}]", {1, 0, 0}},
      {"velocity: [0, 1], forces: [{type: radial, strength: 4}]", {0, 3, 0}},
      {"speed: 0, forces: [{type: attractor, position: [0, 0, 9], strength: 4}]", {0, 0, 2}},
      // With a radius of 2, the pull is 4 (1 - d / 2): the distance is 2 - cosh(sqrt(2) t).
      {"speed: 0, forces: [{type: attractor, position: [1.5, 0], strength: 2, radius: 2}]",
       {0.5 * (std::cosh(1) - 1), 0, 0}},
      {"speed: 0, forces: [{type: attractor}]", {0, 0, 0}},
      {"speed: 0, forces: [{type: tangential, position: [-1000, 0], strength: 1}]", {0, 0.5, 0}},
      {"speed: 0, forces: [{type: vortex, position: [-1000, 7], strength: 1, pull: 2}]",
       {-1, 0, -0.5}},
      {"speed: 0, forces: [{type: orbit, position: [-1, 0], strength: 90}]", {-1, 1, 0}},
      {"speed: 0, shape: {type: point, offset: [1, 0]}, forces: [{type: orbit, strength: 90, "
       "radius_over_life: [1, 11]}]",
       {0, 2, 0}},
      {"velocity: [1, 0], forces: [{type: steer, strength: 180}]", {0, 2 / kPi, 0}},
      {"velocity: [1, 0], forces: [{type: veer, strength: 90}]", {0, 1, 0}},
      {"speed: 0, gravity: [0, -8], forces: [{type: speed_limit, strength: 4}]", {0, -3, 0}},
      {"velocity: [10, 0], speed_over_life: [1, 0]", {9.5, 0, 0}},
      {"velocity: [1, 0], gravity: [0, -2], scale: 3", {3, -3, 0}},
  }));
  CAPTURE(fields);
  CHECK(gap(Rig(one(fields)).at(1).position[0], position) < 1e-3);
}

TEST_CASE("a scene's forces act on every emitter") {
  CHECK(Rig(one("speed: 0", "forces: [{type: acceleration, strength: 2}]")).at(1).position[0].x ==
        Near(1, 1e-5));
}

TEST_CASE("an orbit around an attractor neither grows nor decays") {
  Rig rig(
      one("shape: {type: point, offset: [1, 0]}, velocity: [0, 3], forces: [{type: attractor, "
          "strength: 9}]"));
  CHECK(glm::length(rig.at(9.9).position[0]) == Near(1, 2e-3));
}

TEST_CASE("a kill radius catches a particle that crosses it within one tick") {
  Rig rig(
      one("velocity: [1000, 0], forces: [{type: attractor, strength: 0, position: [5, 0], "
          "kill_radius: 0.1}]"));
  CHECK(rig.at(0.0048).count() == 1);
  CHECK(rig.at(0.005).count() == 0);
}

TEST_CASE("turbulence has no divergence and a mean square of 1") {
  // Over one short step from rest, the velocity is the field times the step.
  const auto field = [](const std::string& shape, int count) {
    return Rig(lone(fmt::format("bursts: [{{count: {}}}], speed: 0, shape: {{{}}}, "
                                "forces: [{{type: turbulence, octaves: 2, strength: 1000}}]",
                                count, shape)))
        .at(0.001);
  };
  const Particles p = field("type: box, size: 50", 20000);
  CHECK(mean_of(p, [&](size_t i) { return glm::dot(p.velocity[i], p.velocity[i]); }) ==
        Near(1, 0.03));
  double divergence = 0;
  double magnitude = 0;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 span(0);
    span[axis] = 0.002;
    const Particles ends =
        field(fmt::format("type: line, even: true, offset: [0.3, 0.2, 0.1], size: [{}, {}, {}]",
                          span.x, span.y, span.z),
              2);
    const double slope = (ends.velocity[1][axis] - ends.velocity[0][axis]) / 0.002;
    divergence += slope;
    magnitude += std::abs(slope);
  }
  CHECK(std::abs(divergence) < 0.002 * magnitude);
}

TEST_CASE("particles inherit the emitter's velocity, or stay in its space") {
  const std::string moving = "position: {keys: {0: [0, 0], 2: [4, 0]}}, ";
  CHECK(gap(Rig(one(moving + "speed: 0, inherit_velocity: 0.5")).at(1).position[0], {1, 0, 0}) <
        1e-5);
  const Particles local = Rig(one(moving + "space: local, velocity: [1, 0], gravity: [0, 0, 2], "
                                           "orientation: {keys: {0: 0, 1: 90}}"))
                              .at(1);
  CHECK(gap(local.position[0], {2, 1, 1}) < 1e-4);
  CHECK(gap(local.velocity[0], {2, 1, 2}) < 1e-2);
}

}  // namespace pfx
