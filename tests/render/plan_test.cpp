// What the passes decide. Nothing here has a GL context.
#include <fmt/core.h>

#include "loader/scenes.hpp"
#include "render/particles/draw_plan.hpp"
#include "render/post/bloom_plan.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

using Depths = std::vector<std::vector<float>>;

/// Such as "a0 b1,0 a~ a!": the emitter, then its particles, ~ for its ribbons or ! for a warp. An
/// output other than the one asked for follows in brackets.
std::string planned(const std::string& yaml, const Depths& depths, Output output = Output::color,
                    bool has_backdrop = false) {
  const auto scene = load_text(yaml).scene;
  const World world(*scene);
  Snapshot snapshot{0, world.pose(0), std::vector<Particles>(depths.size())};
  for (size_t i = 0; i < depths.size(); ++i) {
    for (const float z : depths[i]) {
      snapshot.emitters[i].position.emplace_back(0, 0, z);
    }
  }
  const View view(snapshot.pose.camera, {scene->size, scene->size});
  const DrawPlan plan = plan_draws(world, snapshot, view, output, has_backdrop);
  std::string text;
  for (const ParticleDraw& draw : plan.draws) {
    text += (text.empty() ? "" : " ") + world.emitters()[draw.emitter].name;
    text += draw.kind == ParticleDraw::Kind::ribbons ? "~" : "";
    text += draw.kind == ParticleDraw::Kind::warp ? "!" : "";
    for (size_t i = 0; i < draw.count && draw.kind == ParticleDraw::Kind::heads; ++i) {
      text += fmt::format("{}{}", i > 0 ? "," : "", plan.indices.at(draw.first + i));
    }
    text += draw.output == output ? "" : draw.output == Output::shift ? "[shift]" : "[backdrop]";
  }
  return text;
}

}  // namespace

TEST_CASE("emitters are drawn in turn, and only those that cover are sorted") {
  const std::string emitters = "emitters: [{name: a}, {name: b, blend: additive}, {name: c}]";
  const Depths depths{{1, -2}, {1, -1}, {0}};
  CHECK(planned(emitters, depths) == "a1,0 b0,1 c0");
  CHECK(planned("depth_sort: scene\n" + emitters, depths) == "a1 c0 a0 b0,1");
}

TEST_CASE("each output gets the emitters that belong in it") {
  const std::string scene = R"(
emitters:
  - {name: a, blur: true}
  - {name: b, blur: true, distortion: 2}
  - {name: c, blend: multiply}
  - {name: d, visible: false}
)";
  const Depths depths(4, {0});
  CHECK(planned(scene, depths) == "b0[shift] b! c0");
  CHECK(planned(scene, depths, Output::color, true) == "b0[shift] b! c0 c0[backdrop]");
  CHECK(planned(scene, depths, Output::blur_layer) == "a0");
  CHECK(planned(scene, depths, Output::plane) == "a0");
}

TEST_CASE("a large emitter is drawn in batches") {
  const auto scene = load_text("emitters: [{blend: additive}]").scene;
  const World world(*scene);
  Snapshot snapshot{0, world.pose(0), {Particles()}};
  snapshot.emitters[0].position.resize(kMaxParticlesInDraw + 5);
  const View view(snapshot.pose.camera, {scene->size, scene->size});
  const DrawPlan plan = plan_draws(world, snapshot, view, Output::color, false);
  REQUIRE(plan.draws.size() == 2);
  CHECK(plan.draws[0].count == kMaxParticlesInDraw);
  CHECK(plan.draws[1].count == 5);
  CHECK(plan.indices.at(plan.draws[1].first) == kMaxParticlesInDraw);
}

TEST_CASE("bloom keeps to the area that its light can reach, and its weights add up to 1") {
  const BloomPlan plan = plan_bloom({1024, 1024}, 16, {200, 200, 8, 8});
  float weights = 0;
  for (const BloomStep& step : plan.steps) {
    weights += step.kept + (step.from + 1 == plan.images.size() ? step.weight : 0);
    CHECK(step.area.width * 4 < plan.images[step.to].x);
  }
  CHECK(weights == Approx(1));
  const Rect glow = plan.steps.back().area;
  CHECK(plan.steps.back().to == 1);
  CHECK(glow.x <= 200 - 16 / 2);
  CHECK(glow.x + glow.width >= 208 + 16 / 2);
  for (const BloomStep& step : plan_bloom({1024, 1024}, 16, {}).steps) {
    CHECK(step.area.empty());
  }
}

TEST_CASE("the blur's area is that of its last passes") {
  RecentAreas areas;
  for (const int x : {0, 10, 20, 30}) {
    areas.add({x, 0, 2, 2}, 3);
  }
  CHECK(areas.of_last(2) == Rect{20, 0, 12, 2});
  CHECK(areas.of_last(9) == Rect{10, 0, 22, 2});
}

}  // namespace pfx
