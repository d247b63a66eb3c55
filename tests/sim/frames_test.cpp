// What a particle owes to its emitter, its parent and a collider that moves.
#include <glm/trigonometric.hpp>

#include "rig.hpp"

namespace pfx {

TEST_CASE("drift and pace cause a collision, and survive it") {
  const std::string wall = "objects: [{type: plane, size: 50}]";
  const std::string fields = "position: [0, 3, 0], collision: {bounce: 0.5, friction: 0}, ";
  const std::string motion =
      GENERATE(as<std::string>{}, "speed: 0, forces: [{type: drift, direction: [1, -3, 0]}]",
               "velocity: [2, -6, 0], speed_over_life: 0.5",
               "velocity: [-3, -1, 0], forces: [{type: veer, strength: 90}]",
               "velocity: [0.5, -1.5, 0], space: local, scale: 2");
  CAPTURE(motion);
  const Particles late = Rig(one(fields + motion, wall)).at(3);
  CHECK(gap(late.position[0], {3, 3, 0}) < 1e-3);
  CHECK(gap(late.velocity[0], {1, 1.5, 0}) < 1e-3);
}

TEST_CASE("a drift into a floor has no weight, so it causes no friction") {
  const Particles sliding =
      Rig(one("position: [0, 0.1, 0], velocity: [2, 0, 0], collision: {bounce: 0, friction: 0.5}, "
              "forces: [{type: drift, direction: [0, -1, 0]}]",
              "objects: [{type: plane, size: 50}]"))
          .at(2);
  // Only the landing, at a speed of 1, takes 0.5 away.
  CHECK(gap(sliding.velocity[0], {1.5, 0, 0}) < 0.01);
}

TEST_CASE("a surface's speed counts growing and turning, but not a jump") {
  const auto struck = [](const std::string& object) {
    return Rig(one("speed: 0, collision: {bounce: 1, friction: 0}", "objects: [" + object + "]"))
        .at(2)
        .velocity[0];
  };
  for (const std::string type : {"sphere", "box", "cylinder"}) {
    CAPTURE(type);
    const std::string body = "{type: " + type + ", position: [-3, 0, 0], ";
    CHECK(gap(struck(body + "size: {keys: {0: 0, 2: 12}}}"), {6, 0, 0}) < 0.01);
    CHECK(gap(struck(body + "scale: {keys: {0: 0, 2: 12}}}"), {6, 0, 0}) < 0.01);
  }
  // Two units from the hinge, at 45 degrees a second.
  CHECK(gap(struck("{type: plane, size: 9, position: [-2, 0, 0], "
                   "orientation: {keys: {0: -45, 2: 45}}}"),
            {0, 4 * glm::radians(45.0), 0}) < 0.02);
  CHECK(gap(struck("{type: plane, size: 9, position: {keys: {0: [0, -1, 0], 1: [0, 2, 0]}, "
                   "interpolation: step}}"),
            Vec3(0)) == 0);
}

TEST_CASE("a particle that stops keeps its heading") {
  const std::string how = GENERATE(as<std::string>{}, "speed_over_life: {0: 1, 0.1: 0}",
                                   "collision: {bounce: 0, friction: 1}");
  const Particles stopped =
      Rig(one("position: [0, 1, 0], velocity: [3, -4, 0], billboard: velocity, " + how,
              "objects: [{type: plane, size: 50}]"))
          .at(2);
  CHECK(glm::length(stopped.velocity[0]) < 1e-4);
  CHECK(gap(glm::normalize(stopped.heading_of(0)), {0.6, -0.8, 0}) < 1e-3);
}

TEST_CASE("a plane lies as it did at birth, unless it is local") {
  const std::string fields = "billboard: plane, orientation: {keys: {0: 0, 1: 90}}, space: ";
  CHECK(gap(Rig(one(fields + "world")).at(1).plane_of(0)[0], {1, 0, 0}) < 1e-5);
  CHECK(gap(Rig(one(fields + "local")).at(1).plane_of(0)[0], {0, 1, 0}) < 1e-5);
}

TEST_CASE("local sprites and meshes turn with their emitter, once") {
  const std::string turning = "space: local, orientation: {keys: {0: 20, 1: 70}}, ";
  const std::string launched = "velocity: [1, 0, 0], rotate_to_launch: true";
  CHECK(Rig(one(turning + launched)).at(1).rotation[0] == Near(70, 0.01));
  CHECK(Rig(one(turning + launched + ", billboard: plane")).at(1).rotation[0] == Near(0, 0.01));
  const double turn = glm::radians(50.0);
  CHECK(gap(Rig(one(turning + "mesh: builtin:box")).at(1).bases.at(0)[0],
            {std::cos(turn), std::sin(turn), 0}) < 1e-5);
}

TEST_CASE("a local parent hands its whole motion to its children") {
  Rig rig(R"(
emitters:
  - {name: parent, bursts: [{count: 1}], life: 1, speed: 0, space: local,
     shape: {type: point, offset: [2, 0, 0]}, orientation: {keys: {0: 0, 2: 180}},
     sub_emitters: [{emitter: child, event: death, inherit_velocity: 1}]}
  - {name: child, speed: 0, life: 5}
)");
  CHECK(gap(rig.at(1.5, 1).velocity.at(0), {-2 * glm::radians(90.0), 0, 0}) < 0.01);
}

TEST_CASE("a world particle keeps the scale of its birth") {
  const std::string fields =
      "velocity: [1, 0, 0], gravity: [0, -2, 0], size: 1, "
      "size_by_speed: {0: 0, 10: 10}, scale: {keys: {0: 3, 1: 9}}";
  const Particles late = Rig(one(fields)).at(1);
  CHECK(gap(late.position[0], {3, -3, 0}) < 1e-3);
  CHECK(late.size[0].x == Near(3 * std::sqrt(5.0), 0.01));
}

TEST_CASE("start_age gives a particle its past") {
  const Particles born = Rig(one("velocity: [2, 0, 0], gravity: [0, -2, 0], start_age: 3")).at(0);
  CHECK(born.age[0] == Near(3, 1e-4));
  CHECK(gap(born.position[0], {6, -9, 0}) < 0.01);
  CHECK(Rig(one("start_age: 3")).at(7.01).count() == 0);
  CHECK(Rig(one("start_age: 99")).at(0).age.at(0) == Near(9.999, 1e-4));
}

TEST_CASE("a long trail follows its path, and a cap on it is said") {
  const std::string circling =
      "speed: 0, shape: {type: point, offset: [5, 0, 0]}, forces: [{type: orbit, strength: 720}], "
      "trail: {duration: 6}";
  Rig rig(one(circling));
  const std::vector<TrailPoint> points = rig.at(7).trail_points;
  REQUIRE(points.size() > 2);
  for (size_t i = 1; i < points.size(); ++i) {
    REQUIRE(glm::length(points[i].position + points[i - 1].position) / 2 > 4.96);
  }
  CHECK(rig.notes.all().empty());
  const Rig capped(one(circling, "tick_rate: 4000"));
  REQUIRE(capped.notes.all().size() == 1);
  CHECK_THAT(capped.notes.all()[0].message, Has("trail"));
}

TEST_CASE("a stretched shape is filled evenly, and launches along its own normals") {
  const auto born = [](const std::string& shape) {
    return Rig(lone("bursts: [{count: 20000}], speed: 1, shape: " + shape)).at(0);
  };
  const auto share_within = [](const Particles& p, double x) {
    return mean_of(p, [&](size_t i) { return std::abs(p.position[i].x) < x ? 1 : 0; });
  };
  // So long and thin an outline is two straight lines, and so long a ball has the area of an
  // ellipse.
  CHECK(share_within(born("{type: circle, radius: 1, shell: true, scale: [90, 1, 1]}"), 45) ==
        Near(0.5, 0.015));
  const double middle = (0.5 * std::sqrt(0.75) + std::asin(0.5)) / std::asin(1);
  CHECK(share_within(born("{type: sphere, radius: 1, shell: true, scale: [90, 1, 1]}"), 45) ==
        Near(middle, 0.015));
  for (const char* cube : {"{type: box, size: 1, shell: true, scale: [2, 1, 1]}",
                           "{type: mesh, mesh: builtin:box, scale: [2, 1, 1]}"}) {
    CHECK(share_within(born(cube), 0.9999) == Near(0.8, 0.015));
  }
  CHECK(share_within(born("{type: path, points: [[0, 0], [1, 0], [1, 1]], scale: [3, 1, 1]}"),
                     2.9999) == Near(0.75, 0.015));

  const Particles egg = born("{type: sphere, radius: 1, shell: true, scale: [3, 1, 2]}");
  const Particles by_angle =
      born("{type: circle, radius: 1, shell: true, scale: [3, 1, 1], fill: angle}");
  for (size_t i = 0; i < 50; ++i) {
    CHECK(gap(egg.velocity[i], glm::normalize(egg.position[i] / glm::vec3(9, 1, 4))) < 1e-3);
    CHECK(gap(by_angle.velocity[i], by_angle.position[i] / glm::vec3(3, 1, 1)) < 1e-3);
  }
}

}  // namespace pfx
