#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/hash.hpp"
#include "gas/tank.hpp"

namespace pfx {
namespace {

constexpr glm::vec3 kSmoke(1, 0, 0);

}  // namespace

TEST_CASE("with no heat, fuel, velocity or force nothing moves") {
  Tank tank({.cells = {20, 20, 20}, .buoyancy = 50, .vorticity = 8, .turbulence = 100});
  tank.run({.stamps = {ball_of(kSmoke, {9.3F, 10, 10}, 6)}});
  const GasFrame first = tank.solver.frame_at(1);
  CHECK(first.facts.sums.x == Approx(4 * std::numbers::pi * 72).epsilon(0.01));
  tank.run({}, 20);
  CHECK(hash_gas(tank.solver.frame_at(1), 0) == hash_gas(first, 0));
}

TEST_CASE("a blob in a steady flow keeps its mass and its peak, and arrives on time") {
  const bool is_flat = GENERATE(false, true);
  const glm::vec3 wind(37, 11, is_flat ? 0 : -5);
  const glm::vec3 start(9, 9, is_flat ? 0 : 15);
  Tank tank({.cells = {56, 30, is_flat ? 1 : 26}});
  const GasWeather weather{.wind = wind, .drag = 1};
  tank.run({weather, {ball_of(kSmoke, start, 5)}});
  const double mass = tank.smoke().first;
  tank.run({weather}, 60);
  CHECK(tank.smoke().first == Approx(mass).epsilon(0.001));
  CHECK(glm::distance(tank.smoke().second, glm::dvec3(start + wind)) < 0.5);
  CHECK(tank.solver.grid().at(start + wind).smoke > 0.95);
  tank.run({weather}, 40);
  CHECK(tank.smoke().first < 0.001 * mass);  // it has left by the open side
}

TEST_CASE("a time between ticks is where the flow has taken the gas by then") {
  Tank tank({.cells = {30, 16, 16}});
  const GasWeather weather{.wind = {240, 0, 0}, .drag = 1};
  tank.run({weather, {ball_of(kSmoke, {8, 8, 8}, 3)}});
  tank.solver.begin_tick({weather}, 0);
  const GasFrame half = tank.solver.frame_at(0.5F);
  CHECK(half.matter.at({12, 8, 8}).x == Approx(1).epsilon(0.001));
  CHECK(half.box().low.x == 7);
  CHECK(half.box().high.x == 14);
}

TEST_CASE("a rising, swirling plume keeps its smoke") {
  Tank tank({.cells = {36, 60, 36},
             .buoyancy = 60,
             .vorticity = 8,
             .turbulence = 60,
             .turbulence_rate = 1});
  tank.run({.stamps = {ball_of({1, 1, 0}, {18, 10, 18}, 5)}});
  const auto [mass, centre] = tank.smoke();
  tank.run({}, 60);
  CHECK(tank.smoke().second.y > centre.y + 8);
  CHECK(tank.smoke().first == Approx(mass).epsilon(0.005));
}

TEST_CASE("fuel burns, heat cools and smoke thins by their equations") {
  Tank tank({.cells = {8, 8, 8}, .burn_rate = 2, .burn_heat = 3, .burn_smoke = 0.5F});
  tank.run({.stamps = {ball_of({0, 0, 1}, {4, 4, 4}, 3)}});
  tank.run({}, 30);
  const GasCell& burnt = tank.solver.grid().at({4, 4, 4});
  CHECK(burnt.fuel == Approx(std::exp(-1)).epsilon(1e-4));
  CHECK(burnt.heat == Approx(3 * (1 - std::exp(-1))).epsilon(1e-4));
  CHECK(burnt.smoke == Approx(0.5 * (1 - std::exp(-1))).epsilon(1e-4));

  Tank fading({.cells = {8, 8, 8}, .cooling = 1, .dissipation = 2});
  fading.run({.stamps = {ball_of({1, 1, 0}, {4, 4, 4}, 3)}});
  fading.run({}, 60);
  CHECK(fading.solver.grid().at({4, 4, 4}).smoke == Approx(std::exp(-2)).epsilon(1e-4));
  // h' = -(h + h^4) / 2 is Bernoulli's equation: h^-3 = 2 exp(3 t / 2) - 1.
  CHECK(fading.solver.grid().at({4, 4, 4}).heat ==
        Approx(std::pow(2 * std::exp(1.5) - 1, -1 / 3.0)).epsilon(0.005));
}

TEST_CASE("a sealed room with thin walls lets nothing in, at any speed") {
  const float speed = GENERATE(60.0F, 3000.0F);
  GasInput input{.stamps = {ball_of({1, 1, 1}, {5, 14, 14}, 4)}};
  input.stamps[0].swelling = 2;
  input.stamps[0].velocity = {speed, 0, 0};
  input.stamps[0].grip = 1;
  const glm::mat3 turn(0.8F, 0.6F, 0, -0.6F, 0.8F, 0, 0, 0, 1);
  for (int side = 0; side < 6; ++side) {
    glm::vec3 half(6.5F);
    half[side / 2] = 0;
    input.obstacles.push_back(
        block_at(glm::vec3(19, 14, 14) + turn[side / 2] * (side % 2 == 0 ? 6.0F : -6.0F), half));
    input.obstacles.back().shape.axes = turn;
  }
  Tank tank({.cells = {30, 28, 28}, .vorticity = 8, .burn_rate = 5}, 2);
  tank.run(input, speed > 100 ? 8 : 50);
  CHECK(tank.smoke({{16, 11, 10}, {23, 18, 19}}).first == 0);
  CHECK(tank.smoke({{24, 0, 0}, {30, 28, 28}}).first > 1);  // it has gone round
}

TEST_CASE("a floor keeps heavy smoke in the box, and without one it falls out") {
  const int has_floor = GENERATE(0, 1);
  Tank tank({.cells = {48, 16, 48}, .has_floor = has_floor, .weight = 150});
  tank.run({.stamps = {ball_of(kSmoke, {24, 6, 24}, 4)}});
  const double mass = tank.smoke().first;
  tank.run({}, 50);
  CHECK(tank.smoke().first / mass == Near(has_floor, has_floor == 1 ? 0.02 : 0.2));
}

TEST_CASE("a piston pushes the gas before it at its own speed") {
  Tank tank({.cells = {48, 16, 1}});
  const auto scene = [](int tick) {
    GasInput input{.obstacles = {block_at({24, -1, 0}, {99, 0.6F, 1}),
                                 block_at({24, 16, 0}, {99, 0.6F, 1}),
                                 block_at({4 + static_cast<float>(tick) / 3, 8, 0}, {2, 99, 1})}};
    input.obstacles.back().velocity = {20, 0, 0};
    return input;
  };
  GasInput first = scene(0);
  first.stamps = {ball_of(kSmoke, {12, 8, 0}, 3)};
  tank.run(first);
  for (int tick = 1; tick <= 45; ++tick) {
    tank.run(scene(tick));
  }
  CHECK(tank.smoke().second.x == Near(12 + 15, 1));
  CellBox{{0, 0, 0}, {48, 16, 1}}.for_each([&](int x, int y, int z) {
    REQUIRE(tank.solver.grid().at({x, y, z}).smoke <= 1);  // nothing piles up
  });
}

TEST_CASE("with no box, only the tiles round the gas exist, however far it goes") {
  Tank tank({.cells = {16, 16, 16}, .has_box = 0});
  const GasWeather weather{.wind = {-200, 150, 90}, .drag = 1};
  tank.run({weather, {ball_of(kSmoke, {0, 0, 0}, 6)}});
  const double mass = tank.smoke().first;
  tank.run({weather}, 120);
  CHECK(tank.smoke().first == Approx(mass).epsilon(0.002));
  CHECK(glm::distance(tank.smoke().second, glm::dvec3(-400, 300, 180)) < 2);
  CHECK(tank.solver.grid().tiles.size() < 300);
}

TEST_CASE("drag slows a gas by its equation") {
  const auto speed_after = [](float drag) {
    Tank tank({.cells = {32, 32, 1}, .wraps = {1, 1, 0}, .drag = drag});
    GasStamp all{{GasShape::Kind::box, {15.5F, 15.5F, 0}, glm::mat3(1), glm::vec3(40)}};
    all.matter = kSmoke;
    all.velocity = {30, 0, 0};
    all.grip = 1;
    tank.run({.stamps = {all}});
    tank.run({}, 29);
    return tank.solver.grid().at({3, 20, 0}).velocity.x;
  };
  CHECK(speed_after(0) == Approx(30));
  CHECK(speed_after(4) == Approx(30 * std::exp(-2)).epsilon(0.001));
}

TEST_CASE("fuel waits for its ignition, and fire then creeps through it") {
  const auto burnt_length = [](float match) {
    Tank tank({.cells = {90, 9, 9},
               .burn_rate = 8,
               .burn_heat = 2,
               .burn_smoke = 1,
               .ignition = 0.5F,
               .burn_spread = 20});
    GasStamp fuse{{GasShape::Kind::box, {45, 4, 4}, glm::mat3(1), {44.5F, 1.5F, 1.5F}}};
    fuse.matter = {0, 0, 1};
    tank.run({.stamps = {fuse, ball_of({0, match, 0}, {1, 4, 4}, 2)}});
    tank.run({}, 120);
    return tank.smoke().first / 9;
  };
  CHECK(burnt_length(0.45F) == 0);
  CHECK(burnt_length(1) == Approx(40).epsilon(0.15));
}

TEST_CASE("the finer grid and the colour change no bit of the motion") {
  const auto motion = [](int upres, int has_dye) {
    Tank tank({.cells = {20, 30, 20},
               .buoyancy = 60,
               .vorticity = 8,
               .turbulence = 60,
               .upres = upres,
               .has_dye = has_dye});
    tank.run({.stamps = {ball_of({1, 1, 0}, {10, 6, 10}, 3)}}, 30);
    return std::pair(tank.smoke(), tank.solver.grid().at({10, 12, 10}).velocity);
  };
  const bool is_same = motion(3, 1) == motion(1, 0);
  CHECK(is_same);
}

TEST_CASE("the wildest input stays finite, and threads change no bit") {
  const GasSettings settings{.cells = {40, 30, 22},
                             .buoyancy = 1e5F,
                             .vorticity = 100,
                             .turbulence = 1e5F,
                             .burn_rate = 1000,
                             .burn_heat = 1000,
                             .burn_smoke = 1000,
                             .disturbance = 20,
                             .shredding = 10,
                             .upres = 2,
                             .has_detail = 1,
                             .has_dye = 1};
  GasInput input{.stamps = {ball_of(glm::vec3(1000), {20, 8, 11}, 6)}};
  input.stamps[0].swelling = 10;
  input.stamps[0].velocity = glm::vec3(kFastestGas);
  input.stamps[0].grip = 1;
  Tank one(settings, 1);
  Tank several(settings, 3);
  one.run(input, 4);
  several.run(input, 4);
  const GasFrame frame = one.solver.frame_at(1);
  CHECK(std::isfinite(frame.facts.sums.x + frame.facts.sums.y + frame.velocity.unit.x));
  CHECK(frame.facts.sums.z > 0);
  CHECK(hash_gas(frame, 0) == hash_gas(several.solver.frame_at(1), 0));
}

TEST_CASE("the solver gives the same bits on every compiler and CPU") {
  Tank tank({.cells = {21, 26, 19},
             .has_floor = 1,
             .buoyancy = 90,
             .cooling = 1,
             .dissipation = 0.5F,
             .vorticity = 8,
             .turbulence = 100,
             .turbulence_rate = 1,
             .burn_rate = 6,
             .burn_heat = 2,
             .burn_smoke = 1,
             .disturbance = 1,
             .shredding = 1,
             .drag = 0.2F,
             .upres = 2,
             .has_detail = 1,
             .has_dye = 1});
  GasInput input{{.wind = {4, 0, 1}, .drag = 0.5F},
                 {ball_of({0, 1, 1}, {10, 5, 9}, 3)},
                 {block_at({12, 15, 9}, {3, 1, 4})}};
  input.stamps[0].swelling = 1;
  input.stamps[0].noise = 0.4F;
  tank.run(input, 40);
  CHECK(to_hex(hash_gas(tank.solver.frame_at(1), 0)) == "c70daf72a82fccd4");
}

}  // namespace pfx
