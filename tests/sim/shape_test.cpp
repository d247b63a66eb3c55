#include <numbers>

#include "image/encode.hpp"
#include "sim/rig.hpp"
#include "support/temp_dir.hpp"

namespace pfx {
namespace {

Particles cloud(const std::string& fields, const std::string& top = "", int count = 20000) {
  return Rig(lone(fmt::format("bursts: [{{count: {}}}], {}", count, fields), top)).at(0);
}

}  // namespace

TEST_CASE("shapes are filled evenly: their mean squared distance is that of the solid") {
  const auto [shape, expected] = GENERATE(table<const char*, double>({
      {"type: sphere, radius: 2", 3.0 / 5 * 4},
      {"type: sphere, radius: 2, shell: true", 4},
      {"type: circle, radius: 2", 2},
      {"type: circle, radius: 2, fill: radius", 4.0 / 3},
      {"type: circle, radius: 1, scale: [2, 4, 1]", (4 + 16) / 4.0},
      {"type: cone, radius: 2", 2},
      {"type: box, size: [2, 4, 6]", (4 + 16 + 36) / 12.0},
      {"type: box, size: 2, shell: true", 1 + 2.0 / 3},
      {"type: line, size: 6", 3},
      {"type: ring, radius: 2, thickness: 2", (1 + 9) / 2.0},
      {"type: torus, radius: 2, thickness: 2", 4 + 1},
      {"type: path, points: [[0, 0], [1, 0], [4, 0]]", 16.0 / 3},
      {"type: path, segments: true, points: [[0, 0], [1, 0], [3, 0], [4, 0]]", (1 + 37) / 6.0},
      {"type: mesh, mesh: 'builtin:box', scale: 2", 1 + 2.0 / 3},
      {"type: point, offset: [3, 4]", 25},
  }));
  CAPTURE(shape);
  const Particles p = cloud(fmt::format("shape: {{{}}}", shape));
  CHECK(mean_of(p, [&](size_t i) { return glm::dot(p.position[i], p.position[i]); }) ==
        Approx(expected).epsilon(0.025));
}

TEST_CASE("shapes give speed its direction") {
  const auto mean_y = [](const std::string& fields, const std::string& top = "") {
    const Particles p = cloud(fields, top);
    CHECK(mean_of(p, [&](size_t i) { return std::abs(glm::length(p.velocity[i]) - 1); }) < 1e-5);
    return mean_of(p, [&](size_t i) { return p.velocity[i].y; });
  };
  constexpr double kPi = std::numbers::pi;
  CHECK(mean_y("shape: point") == Near(0, 0.02));
  CHECK(mean_y("shape: box") == 1);
  CHECK(mean_y("shape: {type: cone, angle: 60}") == Near(0.75, 0.005));
  CHECK(mean_y("shape: {type: cone, angle: 60, shell: true}") == Near(0.5, 1e-5));
  CHECK(mean_y("shape: {type: circle, arc: 180}") == Near(2 / kPi, 0.01));
  CHECK(mean_y("direction: -90, spread: 90") == Near(-0.5, 0.01));
  CHECK(mean_y("direction: [0, 3], spread: 90, flat: true") == Near(2 / kPi, 0.01));
  CHECK(mean_y("direction: 0, orientation: 30") == Near(0.5, 1e-5));
}

TEST_CASE("two dimensions keep everything in XY") {
  for (const char* fields :
       {"shape: {type: sphere, radius: 9}", "shape: {type: box, size: 9}, spread: 40",
        "shape: {type: cone, angle: 30, radius: 2}", "gravity: [0, 0, 9]",
        "velocity: {horizontal: [1, 2]}", "forces: [{type: turbulence}]"}) {
    const Particles p = Rig(lone(fmt::format("rate: 99, {}", fields), "dimensions: 2")).at(0.5);
    CHECK(mean_of(p, [&](size_t i) { return std::abs(p.position[i].z); }) == 0);
  }
}

TEST_CASE("velocity ranges are drawn for each axis") {
  const Particles p = cloud("velocity: {horizontal: [-1, 1], vertical: [2, 4]}");
  CHECK(mean_of(p, [&](size_t i) { return p.velocity[i].y; }) == Near(3, 0.02));
  CHECK(mean_of(p, [&](size_t i) { return p.velocity[i].z * p.velocity[i].z; }) ==
        Near(1.0 / 3, 0.01));
  CHECK(mean_of(p, [&](size_t i) { return p.velocity[i].x * p.velocity[i].z; }) == Near(0, 0.01));
}

TEST_CASE("even spacing closes a circle and reaches the ends of an arc or a line") {
  CHECK(gap(cloud("shape: {type: circle, radius: 1, shell: true, even: true}", "", 4).position[3],
            {0, -1, 0}) < 1e-6);
  CHECK(gap(cloud("shape: {type: ring, radius: 1, arc: 90, arc_start: 90, even: true}", "", 3)
                .position[2],
            {-1, 0, 0}) < 1e-6);
  CHECK(cloud("shape: {type: line, size: 4, even: true, places: 3}", "", 5).position[4].x == 0);
}

TEST_CASE("an image emits from its opaque pixels, in their colours") {
  const TempDir dir;
  Image8 image(2, 2);
  image.at(1, 0) = {255, 0, 0, 255};
  image.at(0, 1) = {0, 0, 255, 100};
  const fs::path file = dir.write("a.png", encode_png(image));
  const Particles p =
      cloud(fmt::format("shape: {{type: image, image: '{}', size: 4}}", file.string()));
  CHECK(mean_of(p, [&](size_t i) { return p.position[i].x; }) == Near(1, 0.02));
  CHECK(mean_of(p, [&](size_t i) { return p.position[i].y; }) == Near(1, 0.02));
  CHECK(mean_of(p, [&](size_t i) { return p.color[i] == glm::vec4(1, 0, 0, 1); }) == 1);
}

}  // namespace pfx
