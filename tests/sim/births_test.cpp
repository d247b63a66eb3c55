#include "sim/rig.hpp"

namespace pfx {

TEST_CASE("particle k is born at start + k / rate, and lives while birth <= t < birth + life") {
  Rig rig(lone("rate: 10, start: 0.2, duration: 1, life: 0.3"));
  CHECK(rig.at(0.199).count() == 0);
  CHECK(rig.at(0.2).count() == 1);
  CHECK(rig.at(0.499).id == std::vector<uint64_t>{0, 1, 2});
  CHECK(rig.at(0.5).id == std::vector<uint64_t>{1, 2, 3});
  CHECK(rig.at(0.537).age[0] == Near(0.237, 1e-6));
  CHECK(rig.at(1.3).id == std::vector<uint64_t>{9});
  CHECK(rig.at(1.4).count() == 0);
  CHECK(Rig(lone("spawn_interval: 0.1")).hash(0.75) == Rig(lone("rate: 10")).hash(0.75));
}

TEST_CASE("a fast emitter leaves an even line") {
  const Particles p =
      Rig(lone("rate: 1000, speed: 0, position: {keys: {0: [0, 0], 1: [100, 0]}}")).at(0.5);
  REQUIRE(p.count() == 501);
  for (size_t k = 0; k < p.count(); ++k) {
    REQUIRE(p.position[k].x == Near(0.1 * static_cast<double>(k), 1e-4));
  }
}

TEST_CASE("bursts are seen at their instant, and repeat") {
  Rig rig(lone("life: 9, bursts: [{count: 3}, {time: 0.5, count: 10, interval: 0.25, cycles: 3}]"));
  CHECK(rig.at(0).count() == 3);
  CHECK(rig.at(0.75).count() == 23);
  CHECK(rig.at(5).count() == 33);
  CHECK(Rig(lone("life: 9, duration: 1, bursts: [{count: 2, interval: 0.25}]")).at(5).count() == 8);
}

TEST_CASE("a full pool drops a birth, which keeps its number and its neighbours' draws") {
  const int tick_rate = GENERATE(7, 120);
  const std::string top = fmt::format("tick_rate: {}", tick_rate);
  const Particles capped = Rig(lone("rate: 10, life: 0.5, max_particles: 2", top)).at(1.05);
  REQUIRE(capped.id == std::vector<uint64_t>{6, 10});
  CHECK(capped.velocity[1] == Rig(lone("rate: 10, life: 0.5", top)).at(1.05).velocity.back());
}

TEST_CASE("a keyframed rate gives births where its integral is whole") {
  // The integral of 100 t is 50 t^2, so particle k is born at sqrt(k / 50).
  const Particles p = Rig(lone("life: 9, rate: {keys: {0: 0, 1: 100}}")).at(2);
  REQUIRE(p.count() == 151);
  CHECK(p.age[18] == Near(2 - 0.6, 1e-6));
  CHECK(p.age[100] == Near(2 - 1.5, 1e-6));
  CHECK(Rig(lone("life: 9, rate: {keys: {0: 0, 1: 8, 2: 0}, interpolation: step}")).at(5).age ==
        std::vector<float>{4, 3.875, 3.75, 3.625, 3.5, 3.375, 3.25, 3.125});
}

TEST_CASE("emission by distance is even along the path, whatever the speed") {
  const Particles p = Rig(lone("rate_over_distance: 2, life: 9, speed: 0, "
                               "position: {keys: {0: [0, 0], 1: [1, 0], 2: [10, 0]}}"))
                          .at(3);
  REQUIRE(p.count() == 20);
  for (size_t k = 0; k < p.count(); ++k) {
    CHECK(p.position[k].x == Near(0.5 * static_cast<double>(k), 1e-4));
  }
}

TEST_CASE("probability thins the births") {
  CHECK(
      static_cast<double>(Rig(lone("bursts: [{count: 10000}], probability: 0.3")).at(0).count()) ==
      Near(3000, 4 * std::sqrt(2100)));
}

TEST_CASE("a per-particle field is sampled at birth") {
  const Particles p = Rig(lone("rate: 2, life: 9, size: {keys: {0: 1, 1: 3}}")).at(2);
  CHECK(p.size[0].x == 1);
  CHECK(p.size[1].x == 2);
  CHECK(p.size[4].x == 3);
}

TEST_CASE("other emitters and other fields reshuffle nothing") {
  const Particles alone = Rig("emitters: [{name: a, rate: 50, life: [1, 2]}]").at(0.9);
  const Particles among = Rig("emitters: [{name: b, rate: 50}, {name: a, rate: 50, life: [1, 2], "
                              "size: [1, 2], bursts: [{time: 1, count: 5}]}]")
                              .at(0.9, 1);
  CHECK(alone.position == among.position);
  CHECK(alone.life == among.life);
  CHECK(Rig("{seed: 1, emitters: [{name: a, rate: 50, life: [1, 2]}]}").at(0.9).life != alone.life);
}

TEST_CASE("automatic prewarm is steady at time 0 and leaves one-shots alone") {
  Rig rig(
      R"({prewarm: auto, emitters: [{name: a, rate: 10, life: 2}, {name: b, bursts: [{count: 4}]},
                                        {name: c, rate: 10, duration: 1}]})");
  CHECK(rig.at(0, 0).count() == 20);
  CHECK(rig.at(0, 1).age == std::vector<float>(4, 0));
  CHECK(rig.at(0, 2).count() == 1);
  CHECK(rig.at(0.55).position.back() ==
        Rig("emitters: [{name: a, rate: 10, life: 2}]").at(0.55).position.back());
}

TEST_CASE("a warmed-up capped pool does not depend on its trail or on the blur's lead-in") {
  const std::string fields = "rate: 100, max_particles: 5, life: [0.5, 1.3]";
  Rig plain(lone(fields, "prewarm: auto"));
  Simulation blurred(plain.world, {.lead_in = 0.85, .end = 1}, plain.notes);
  CHECK(blurred.sample(0).emitters[0].age == plain.at(0).age);
  CHECK(Rig(lone(fields + ", trail: {}", "prewarm: auto")).at(0).age == plain.at(0).age);
}

TEST_CASE("a run ends when the last particle, child and trail is gone") {
  Rig rig(R"(emitters: [{name: a, rate: 4, duration: 1, life: 0.5, sub_emitters: [{emitter: b}]},
                        {name: b, life: 1, trail: {duration: 0.25}}])");
  const std::vector<double> ends = rig.simulation.run_out(kNever);
  CHECK(ends[0] == Near(1.25, 1e-9));
  CHECK(ends[1] == Near(2.5, 1e-9));
}

}  // namespace pfx
