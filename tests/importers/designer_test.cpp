#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "importers/fixtures.hpp"

namespace pfx {

TEST_CASE("gravity mode follows the parabola, with +Y as each runtime has it") {
  // From the origin at 100 a second and 30 degrees, under (10, -40), after 1.5 s.
  const double x = 150 * std::cos(glm::radians(30.0)) + 11.25;
  const double y = 75 - 45;
  Settings plist{{"speed", "100"}, {"angle", "30"}, {"gravityx", "10"}, {"gravityy", "-40"}};
  Settings pex{{"speed", "100"}, {"angle", "30"}, {"gravity", R"(x="10" y="-40")"}};
  check_position(Played(plist_with(plist)).at(1.5), x, y);
  check_position(Played(pex_with(pex)).at(1.5), x, -y);
  check_position(Played(pex_with(pex), {}, {.y_axis = YAxis::up}).at(1.5), x, y);
  pex["yCoordFlipped"] = "1";
  check_position(Played(pex_with(pex)).at(1.5), x, y);
  plist["yCoordFlipped"] = "-1";
  check_position(Played(plist_with(plist)).at(1.5), -x, -y);
}

TEST_CASE("radial and tangential acceleration follow the runtime's own steps") {
  Vec2 position(0);
  Vec2 velocity(80, 0);
  for (int step = 0; step < 150'000; ++step) {
    const Vec2 r = position == Vec2(0) ? position : glm::normalize(position);
    velocity += (r * -30.0 + Vec2(-r.y, r.x) * 50.0) * 1e-5;
    position += velocity * 1e-5;
  }
  const Settings forces{
      {"speed", "80"}, {"radialAcceleration", "-30"}, {"tangentialAcceleration", "50"}};
  check_position(Played(plist_with(forces)).at(1.5), position.x, position.y, 0.2);
  check_position(Played(pex_with(forces)).at(1.5), position.x, -position.y, 0.2);
}

TEST_CASE("radius mode circles opposite its angle, from the start radius to the end") {
  Settings orbit{{"emitterType", "1"}, {"angle", "20"},     {"rotatePerSecond", "100"},
                 {"maxRadius", "90"},  {"minRadius", "10"}, {"speed", "500"}};
  const Vec2 unit(std::cos(glm::radians(70.0)), std::sin(glm::radians(70.0)));
  check_position(Played(plist_with(orbit)).at(0.5), -70 * unit.x, -70 * unit.y);
  check_position(Played(pex_with(orbit)).at(0.5), -70 * unit.x, 70 * unit.y);
  orbit["minRadius"] = "-1";
  check_position(Played(plist_with(orbit)).at(0.5), -90 * unit.x, -90 * unit.y);
  orbit["maxRadius"] = "90.9";
  orbit["configName"] = "7";
  check_position(Played(plist_with(orbit)).at(0.5), -90 * unit.x, -90 * unit.y);
}

TEST_CASE("size, colour and clockwise rotation are linear over the life") {
  const Settings changes{{"finishParticleSize", "50"},
                         {"rotationStart", "10"},
                         {"rotationEnd", "90"},
                         {"finishColorGreen", "0.2"},
                         {"textureFileName", "wide.png"}};
  const Played played(plist_with(changes), {{"wide.png", png_of(8, 2)}});
  const Particles particles = played.at(0.5);
  CHECK(played.warnings.empty());
  CHECK(particles.size[0].x == Near(20, 1e-3));
  CHECK(particles.size[0].y == Near(20, 1e-3));
  CHECK(particles.rotation[0] == Near(-30, 1e-2));
  CHECK(particles.color[0].g == Near(0.8, 1e-4));

  const Settings wide{{"texture", R"(name="wide.png")"}, {"rotationEnd", "90"}};
  const Particles starling = Played(pex_with(wide), {{"wide.png", png_of(8, 2)}}).at(1);
  CHECK(starling.size[0] == glm::vec2(10, 2.5));
  CHECK(starling.rotation[0] == Near(-45, 1e-2));
  CHECK(Played(plist_with({{"finishParticleSize", "-1"}})).at(1.5).size[0].x == 10);
}

TEST_CASE("cocos2d clamps a colour at birth, before it fades") {
  // Red starts at min(1 + U, 1), whose mean is 3/4, and is half of that at mid-life.
  const Particles particles = Played(plist_with({{"maxParticles", "240000"},
                                                 {"startColorVarianceRed", "1"},
                                                 {"finishColorRed", "0"}}))
                                  .at(1.008);
  REQUIRE(std::ssize(particles.id) == Near(2000, 1));
  double sum = 0;
  for (const glm::vec4& color : particles.color) {
    sum += color.r;
  }
  CHECK(sum / 2000 == Near(0.375, 0.015));
}

TEST_CASE("the rate fills the pool in one mean life") {
  const Settings steady{{"maxParticles", "101"}, {"duration", "1"}};
  CHECK(Played(plist_with(steady)).at(1.5).count() == 51);  // 50.5 a second
  CHECK(Played(pex_with(steady)).at(1.5).count() == 50);    // one fewer in the pool
  CHECK(Played(pex_with(steady)).scene().duration.automatic);

  const Played endless(plist_with({{"maxParticles", "100"}, {"duration", "-1"}}));
  CHECK(endless.scene().loop);
  CHECK(endless.at(0.51).count() == 100);
}

TEST_CASE("a mean life of 0 tops up the pool, of which half is seen") {
  Settings zero{
      {"maxParticles", "400"}, {"particleLifespan", "0"}, {"particleLifespanVariance", "1"}};
  CHECK(Played(plist_with(zero)).at(0).count() == 200);
  zero["duration"] = "-1";
  CHECK(std::ssize(Played(plist_with(zero)).at(1).id) == Near(385, 15));
}

TEST_CASE("blend factors are baked into the texture and the tint") {
  const auto play = [](const char* source, const char* target) {
    return Played(plist_with({{"blendFuncSource", source},
                              {"blendFuncDestination", target},
                              {"finishColorAlpha", "0"}}),
                  {{"dot.png", png_of(2, 2, {200, 100, 0, 51})}});
  };
  const Rgba8 as_drawn{200, 100, 0, 51};
  const Rgba8 alpha_twice{40, 20, 0, 51};
  CHECK(play("1", "771").emitter().blend == Blend::alpha);
  CHECK(play("1", "771").texture().at(0, 0) == as_drawn);
  CHECK(play("770", "771").texture().at(0, 0) == alpha_twice);
  CHECK(play("770", "772").emitter().blend == Blend::additive);
  CHECK(play("770", "1").at(1).color[0].a == Near(0.5, 1e-4));
  CHECK(play("1", "1").at(1).color[0].a == 1);
  CHECK(play("1", "769").emitter().blend == Blend::screen);
  CHECK(play("774", "0").texture().at(0, 0) == Rgba8{40, 20, 0, 255});
  CHECK_THAT(play("771", "771").warnings, Has("'blendFuncSource' 771"));
  CHECK_THROWS_WITH(play("5", "1"), Has("OpenGL blend factor"));
}

TEST_CASE("Starling multiplies the tint by its alpha for every pair of factors") {
  const std::string half = R"(red="1" green="1" blue="1" alpha="0.5")";
  const auto light = [&](const char* source) {
    const Particles particles = Played(pex_with({{"startColor", half},
                                                 {"finishColor", half},
                                                 {"blendFuncSource", source},
                                                 {"blendFuncDestination", "1"}}))
                                    .at(1);
    return particles.color.at(0).r * particles.color[0].a * particles.intensity[0];
  };
  CHECK(light("1") == Near(0.5, 0.005));
  CHECK(light("770") == Near(0.25, 0.005));
}

TEST_CASE("a flipped particle moves backwards, but points the way that it was aimed") {
  const Particles particles =
      Played(
          plist_with(
              {{"rotationIsDir", "1"}, {"yCoordFlipped", "-1"}, {"angle", "30"}, {"speed", "10"}}))
          .at(1);
  check_position(particles, -8.66, -5);
  CHECK(std::remainder(particles.rotation[0] - 30, 360) == Near(0, 0.01));
}

TEST_CASE("the camera frames an effect of any size") {
  const Played played(plist_with({{"speed", "5000"}}));
  CHECK(played.scene().camera.fit);
  CHECK_FALSE(played.scene().camera.max_height);
}

}  // namespace pfx
