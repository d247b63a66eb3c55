// Forces that act along a particle's own motion, or carry it with no inertia.
#include "sim/rig.hpp"

namespace pfx {

TEST_CASE("thrust, damping, a gradual limit and a radial drift follow their closed forms") {
  const double eased = 2 + 8 * -std::expm1(-3) / 3;
  const auto [fields, position] = GENERATE_COPY(table<const char*, Vec3>({
      {"velocity: [3, 4], forces: [{type: thrust, strength: 10}]", {6, 8, 0}},
      {"speed: 0, forces: [{type: thrust, strength: 10}]", {0, 0, 0}},
      {"velocity: [2, 0], forces: [{type: thrust, strength: -4}]", {0.5, 0, 0}},
      {"velocity: [3, 4], forces: [{type: damping, strength: 2}]", {2.4, 3.2, 0}},
      {"velocity: [3, 0], forces: [{type: damping, strength: 9}]", {0.5, 0, 0}},
      {"velocity: [3, 0], scale: 2, forces: [{type: damping, strength: 9}]", {1, 0, 0}},
      {"speed: 0, gravity: [0, -2], forces: [{type: damping, strength: 3}]", {0, 0, 0}},
      {"velocity: [10, 0], forces: [{type: speed_limit, strength: 2, rate: 3}]", {eased, 0, 0}},
      {"velocity: [1, 0], forces: [{type: speed_limit, strength: 2, rate: 3}]", {1, 0, 0}},
      {"speed: 0, forces: [{type: radial_drift, position: [-3, -4], strength: 5}]", {3, 4, 0}},
      {"speed: 0, forces: [{type: radial_drift, position: [0, 2], strength: -5}]", {0, 2, 0}},
  }));
  CAPTURE(fields);
  CHECK(gap(Rig(one(fields)).at(1).position[0], position) < 2e-3);
}

TEST_CASE("a radial drift scatters particles that are born at its centre") {
  const Particles p =
      Rig(lone("bursts: [{count: 2000}], speed: 0, life: 9, forces: [{type: radial_drift, "
               "strength: 2}]"))
          .at(1);
  CHECK(mean_of(p, [&](size_t i) { return glm::length(p.position[i]); }) == Near(2, 1e-3));
  CHECK(mean_of(p, [&](size_t i) { return p.position[i].y; }) == Near(0, 0.1));
  CHECK(gap(p.velocity[0], p.position[0]) < 1e-3);  // which a stretched sprite follows
}

TEST_CASE("drifting noise has its strength as a speed, and leaves none behind") {
  Rig rig(lone(
      "bursts: [{count: 4000}], speed: 0, life: 9, shape: {type: box, size: 40}, forces: [{type: "
      "noise_drift, strength: {keys: {0: 3, 0.5: 3, 0.51: 0}}}]"));
  const Particles first = rig.at(0);
  const Particles soon = rig.at(0.01);
  const double squared = mean_of(
      soon, [&](size_t i) { return std::pow(gap(soon.position[i], first.position[i]) / 0.01, 2); });
  CHECK(std::sqrt(squared) == Near(3, 0.15));
  const Particles stopped = rig.at(0.6);
  CHECK(rig.at(2).position == stopped.position);
}

TEST_CASE("a drift can cause a collision") {
  const std::string force = GENERATE(as<std::string>{}, "radial_drift, position: [0, 5]",
                                     "noise_drift, size: 3, evolution: 3");
  const Particles p =
      Rig(lone("bursts: [{count: 200}], speed: 0, life: 9, shape: {type: box, size: [4, 0, 4], "
               "offset: [0, 0.05, 0]}, collision: {}, forces: [{strength: 2, type: " +
                   force + "}]",
               "objects: [{type: plane, size: 100}]"))
          .at(1);
  REQUIRE(p.count() == 200);
  CHECK(std::ranges::min(p.position, {}, [](const glm::vec3& v) { return v.y; }).y > -1e-3);
}

}  // namespace pfx
