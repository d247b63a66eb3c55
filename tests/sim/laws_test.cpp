// Laws that hold for any combination of features, tried on seeded random effects.
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "rig.hpp"

namespace pfx {
namespace {

/// What is done to a whole scene.
struct Placing {
  Vec3 position{0};
  Vec3 degrees{0};
  double scale = 1;

  [[nodiscard]] glm::dmat3 turn() const {
    glm::dmat4 matrix(1);
    for (const int axis : {2, 1, 0}) {
      matrix = glm::rotate(matrix, glm::radians(degrees[axis]), glm::dmat3(1)[axis]);
    }
    return matrix;
  }
};

struct Recipe {
  Placing placing{};
  bool swirls = false;  ///< may have turbulence, which is fixed in the world
  bool level = false;   ///< its motion along Y has no bearing on the rest
  std::string floor{};  ///< the height of a floor, if it has one
  double friction = 0;
};

std::string yaml_of(const Vec3& v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

/// The same seed gives the same effect, wherever it is placed and whatever its floor.
class RandomEffect {
 public:
  RandomEffect(int seed, Recipe recipe) : random_(seed), recipe_(std::move(recipe)) {}

  std::string scene() {
    const Placing& placing = recipe_.placing;
    std::string text = fmt::format(
        "tick_rate: 480\nobjects:\n"
        "  - {{name: root, type: box, visible: false, position: {}, orientation: {}, scale: {}}}\n",
        yaml_of(placing.position), yaml_of(placing.degrees), placing.scale);
    text += "  - {name: arm, type: box, visible: false, parent: root, " + motion() + "}\n";
    if (!recipe_.floor.empty()) {
      text += "  - {name: floor, type: plane, size: 400, parent: root, position: [0, " +
              recipe_.floor + ", 0]}\n";
    }
    text += "emitters:\n  - {name: a, rate: 12, life: [0.6, 2], ";
    text += pick({"parent: root, ", "parent: arm, "});
    text += pick({"space: world, ", "space: local, "});
    text += motion() + ", ";
    text += behaviour();
    text += pick({"", ", sub_emitters: [{emitter: b, event: death, inherit_velocity: 1}]",
                  ", sub_emitters: [{emitter: b, event: birth, inherit_velocity: 0.5}]"});
    return text + "}\n  - {name: b, parent: root, life: 2, " + behaviour() + "}\n";
  }

 private:
  double number(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() % 1000) / 1000;
  }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }
  Vec3 vector(double reach) {
    Vec3 v;
    for (int i = 0; i < 3; ++i) {
      v[i] = number(-reach, reach);
    }
    return v;
  }
  /// In world axes, which a turned scene must turn by hand.
  std::string world_vector(const Vec3& v) { return yaml_of(recipe_.placing.turn() * v); }

  std::string motion() {
    const std::string end = yaml_of(vector(2) * Vec3(1, 0.1, 1));
    const std::string turn = yaml_of(vector(120) * (recipe_.level ? Vec3(0, 1, 0) : Vec3(1)));
    return pick({"position: " + end, "position: {keys: {0: [0, 0, 0], 2: " + end + "}}",
                 "orientation: {keys: {0: [0, 0, 0], 2: " + turn + "}}", "orientation: " + turn,
                 "scale: {keys: {0: 1, 2: 1.5}}"});
  }

  std::string force() {
    const std::string along = ", direction: " + world_vector(vector(2)) + "}";
    const std::string about = ", axis: " + yaml_of(recipe_.level ? Vec3(0, 1, 0) : vector(1)) + "}";
    std::vector<std::string> choices{"{type: acceleration" + along,
                                     "{type: wind, drag: 2" + along,
                                     "{type: drift" + along,
                                     "{type: steer, strength: 90" + about,
                                     "{type: veer, strength: 40" + about,
                                     "{type: orbit, strength: 60" + about};
    if (!recipe_.level) {
      choices.insert(choices.end(), {"{type: attractor, strength: 3, position: [9, 9, 9]}",
                                     "{type: radial, strength: 2, position: [-9, 9, 0]}",
                                     "{type: vortex, strength: 2, position: [9, 0, 9]}",
                                     "{type: tangential, position: [0, 9, 9], axis: [0, 0, 1]}"});
    }
    if (recipe_.swirls) {
      choices.emplace_back("{type: turbulence, strength: 2, size: 4}");
    }
    return pick(choices);
  }

  std::string behaviour() {
    std::string text = "speed: [0.5, 2], size_by_speed: {0: 1, 9: 3}, shape: ";
    text += pick({"point", "{type: sphere, radius: 0.2}", "{type: cone, angle: 40, radius: 0.2}",
                  "{type: box, size: 0.3}", "{type: ring, radius: 0.1, scale: [3, 1, 1]}"});
    text += ", gravity: " + world_vector({0, -number(2, 8), 0});
    text += pick({"", ", drag: 1", ", speed_over_life: {0: 1.5, 1: 0.5}"});
    text += ", forces: [" + force();
    text += ", " + force() + "]";
    const double bounce = number(0, 1);
    if (!recipe_.floor.empty()) {
      text += fmt::format(", collision: {{with: [floor], bounce: {}, friction: {}}}", bounce,
                          recipe_.friction);
    }
    return text;
  }

  std::mt19937 random_;
  Recipe recipe_;
};

/// Calls `check` for each particle of both snapshots, which must have the same ones.
template <class Check>
void compare_effects(int seed, const Recipe& first, const Recipe& second, Check check) {
  const std::string text = RandomEffect(seed, second).scene();
  CAPTURE(seed, text);
  const Snapshot a = Rig(RandomEffect(seed, first).scene()).simulation.sample(1.3);
  const Snapshot b = Rig(text).simulation.sample(1.3);
  REQUIRE(a.emitters[0].count() > 5);
  for (size_t emitter = 0; emitter < 2; ++emitter) {
    REQUIRE(a.emitters[emitter].id == b.emitters[emitter].id);
    for (size_t i = 0; i < a.emitters[emitter].count(); ++i) {
      CAPTURE(emitter, i);
      check(a.emitters[emitter], b.emitters[emitter], i);
    }
  }
}

}  // namespace

TEST_CASE("moving, turning or scaling a scene does the same to its particles") {
  const int seed = GENERATE(range(0, 150));
  const Placing placing = GENERATE(Placing{.position = {5, -3, 2}},
                                   Placing{.degrees = {30, -50, 110}}, Placing{.scale = 3});
  const Recipe plain{
      .swirls = placing.scale != 1, .floor = seed % 2 == 0 ? "-1" : "", .friction = 0.2};
  Recipe placed = plain;
  placed.placing = placing;
  compare_effects(seed, plain, placed, [&](const Particles& a, const Particles& b, size_t i) {
    const glm::dmat3 linear = placing.turn() * placing.scale;
    const double margin = 0.02 * placing.scale;
    REQUIRE(gap(linear * Vec3(a.position[i]) + placing.position, b.position[i]) < margin);
    REQUIRE(gap(linear * Vec3(a.velocity[i]), b.velocity[i]) < 5 * margin);
    REQUIRE(b.size[i].x == Approx(a.size[i].x * placing.scale).epsilon(0.02));
  });
}

TEST_CASE("a collider that is never touched changes nothing") {
  const int seed = GENERATE(range(100, 200));
  compare_effects(seed, {.swirls = true}, {.swirls = true, .floor = "-90"},
                  [](const Particles& a, const Particles& b, size_t i) {
                    REQUIRE(gap(a.position[i], b.position[i]) < 1e-5);
                    REQUIRE(gap(a.velocity[i], b.velocity[i]) < 1e-5);
                  });
}

TEST_CASE("a floor with no friction leaves the motion along it alone") {
  int caught = 0;
  for (int seed = 200; seed < 300; ++seed) {
    compare_effects(
        seed, {.level = true}, {.level = true, .floor = "-1"},
        [&](const Particles& free, const Particles& held, size_t i) {
          const Vec3 flat(1, 0, 1);
          REQUIRE(gap(flat * Vec3(free.position[i]), flat * Vec3(held.position[i])) < 0.01);
          REQUIRE(held.position[i].y > -1.001);
          caught += free.position[i].y < -1 ? 1 : 0;
        });
  }
  CHECK(caught > 100);
}

TEST_CASE("the reported velocity is the change of position") {
  const int seed = GENERATE(range(300, 400));
  const std::string text = RandomEffect(seed, {.swirls = true}).scene();
  CAPTURE(seed, text);
  Rig rig(text);
  constexpr double kStep = 1.0 / 240;
  const Snapshot before = rig.simulation.sample(1.3 - kStep);
  const Snapshot now = rig.simulation.sample(1.3);
  const Snapshot after = rig.simulation.sample(1.3 + kStep);
  int seen = 0;
  for (size_t e = 0; e < 2; ++e) {
    for (size_t i = 0; i < now.emitters[e].count(); ++i) {
      const auto place_in = [&](const Particles& other) -> std::optional<Vec3> {
        const auto found = std::ranges::find(other.id, now.emitters[e].id[i]);
        return found == other.id.end()
                   ? std::nullopt
                   : std::optional<Vec3>(other.position[found - other.id.begin()]);
      };
      const std::optional<Vec3> from = place_in(before.emitters[e]);
      const std::optional<Vec3> to = place_in(after.emitters[e]);
      if (from && to) {
        CAPTURE(e, i);
        REQUIRE(gap((*to - *from) / (2 * kStep), now.emitters[e].velocity[i]) < 0.05);
        ++seen;
      }
    }
  }
  CHECK(seen > 5);
}

}  // namespace pfx
