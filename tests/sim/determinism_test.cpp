#include "base/hash.hpp"
#include "sim/loop_cap.hpp"
#include "sim/rig.hpp"

namespace pfx {
namespace {

/// Most of the toolbox at once.
constexpr const char* kBusy = R"(
duration: 1.5
objects: [{type: plane, size: 9}, {type: sphere, position: [0.5, 0.5]}]
forces: [{type: turbulence, strength: 3, octaves: 2}]
emitters:
  - name: a
    rate: 33
    life: [0.5, 2]
    max_particles: 30
    position: {keys: {0: [0, 1], 0.7: [1, 2], 1.5: [0, 1]}, interpolation: smooth}
    orientation: along_path
    shape: {type: sphere, radius: 0.3}
    gravity: [0, -5]
    drag: [0, 2]
    spin: [-90, 90]
    collision: {friction: 0.2}
    trail: {duration: 0.3}
    sub_emitters: [{emitter: b, event: collision, count: 2}, {emitter: b, event: path, rate: 9}]
  - {name: b, life: [0.1, 0.6], max_particles: 40, color: {min: red, max: blue}}
  - {name: c, bursts: [{time: 1.2, count: 9, interval: 0.4}], rate_over_distance: 7, parent: a,
     rate: {keys: {0: 3, 1: 20, 1.5: 3}}, forces: [{type: vortex, pull: 1}]}
)";

}  // namespace

TEST_CASE("sampling changes nothing, in any order") {
  Rig direct(kBusy);
  Rig wandering(kBusy);
  for (const double time : {0.013, 0.4, 0.777, 0.3, 1.999}) {
    wandering.hash(time);
  }
  CHECK(wandering.hash(2.004) == direct.hash(2.004));
  CHECK(direct.hash(2.005) != direct.hash(2.004));
}

TEST_CASE("threads change nothing") {
  const std::string text = R"(emitters:
    - {name: a, bursts: [{count: 20000}], life: [0, 0.1], forces: [{type: turbulence}], sub_emitters: [{emitter: b}]}
    - {name: b, bursts: [{count: 300000}], life: [0, 1], drag: 1, gravity: [0, -1]})";
  CHECK(Rig(text, 1).hash(0.08) == Rig(text, 3).hash(0.08));
}

// Stored goldens rest on this number: it is the same with GCC and Clang, with and without AVX2.
TEST_CASE("the hash is the same on every compiler and CPU") {
  CHECK(to_hex(Rig(kBusy).hash(3.21)) == "06d1bb4585dc3894");
}

TEST_CASE("a loop repeats from its first frame, with children, caps, noise and trails") {
  Rig rig(std::string("loop: true") + kBusy);
  for (const double time : {0.0, 0.4, 0.913}) {
    const Snapshot first = rig.simulation.sample(time);
    const Snapshot later = rig.simulation.sample(time + 3);
    for (size_t e = 0; e < first.emitters.size(); ++e) {
      const Particles& a = first.emitters[e];
      const Particles& b = later.emitters[e];
      REQUIRE(a.count() > 10);
      REQUIRE(a.count() == b.count());
      CHECK(a.trail_points.size() == b.trail_points.size());
      CHECK(mean_of(a, [&](size_t i) { return gap(a.position[i], b.position[i]); }) < 1e-5);
    }
  }
  CHECK_THAT(text_of(rig.notes), Has("'rate' in emitter 'a' is nudged from 33 to 33.3333") &&
                                     Has("'interval' in emitter 'c' is nudged from 0.4 to 0.375"));
}

TEST_CASE("a capped loop fills its pool and never overfills it") {
  Rig rig(lone("rate: 100, life: [0.3, 2.5], max_particles: 20", "loop: true, duration: 1"));
  size_t most = 0;
  for (int i = 0; i < 200; ++i) {
    most = std::max(most, rig.at(i * 0.005).count());
  }
  CHECK(most == 20);
}

TEST_CASE("lives that only touch share one place in a loop") {
  CHECK(choose_births({{1, 0, 0.5}, {2, 0.5, 0.5}}, 1, 1).size() == 2);
  CHECK(choose_births({{1, 0, 0.5}, {2, 0.5, 0.6}}, 1, 1).size() == 1);
  CHECK(choose_births({{1, 0, 2.5}}, 1, 2).empty());
}

TEST_CASE("a flipbook that spans the loop is nudged to whole cycles") {
  Rig rig(
      lone("bursts: [{count: 1}], life: 2, flipbook: {columns: 4, frame_time: 0.3}", "loop: true"));
  CHECK(rig.at(1.99).frame == std::vector<float>{3});
  CHECK_THAT(text_of(rig.notes),
             Has("'frame_time' in emitter 'emitter' is nudged from 0.3 to 0.25"));
}

}  // namespace pfx
