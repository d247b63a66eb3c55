// Unity prefabs, against the equations of its modules.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "image/encode.hpp"
#include "importers/fixtures.hpp"

namespace pfx {
namespace {

constexpr const char* kHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
constexpr const char* kMaterialGuid = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa1";
constexpr const char* kTextureGuid = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa2";
constexpr const char* kPrefabGuid = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa3";

/// From 0 to `end`.
std::string unity_ramp(double end) {
  return fmt::format(
      "{{minMaxState: 1, scalar: {}, maxCurve: {{m_Curve: [{{time: 0, value: 0, outSlope: 1}}, "
      "{{time: 1, value: 1, inSlope: 1}}]}}}}",
      end);
}

/// One still particle that lives for 2 s, but for the changes. Those named "initial", "renderer"
/// and "transform" add to these parts. Its parts have the ids `id` to `id` + 3.
std::string unity_system(Settings changes, int id = 10) {
  const auto take = [&](const char* key) {
    const auto node = changes.extract(key);
    return node ? node.mapped() : "";
  };
  const std::string transform = take("transform");
  const std::string renderer = take("renderer");
  const std::string initial = take("initial");
  changes.merge(Settings{
      {"lengthInSec", "2"},
      {"scalingMode", "0"},
      {"InitialModule",
       fmt::format(
           "{{startLifetime: {{scalar: 2}}, {}{}}}",
           initial.find("startSpeed") == std::string::npos ? "startSpeed: {scalar: 0}, " : "",
           initial)},
      {"EmissionModule", "{enabled: 1, m_Bursts: [{time: 0, countCurve: {scalar: 1}}]}"}});
  std::string modules;
  for (const auto& [key, value] : changes) {
    modules += fmt::format("  {}: {}\n", key, value);
  }
  return fmt::format(
      "--- !u!1 &{0}\nGameObject:\n  m_Name: Fx{0}\n"
      "--- !u!4 &{1}\nTransform:\n  m_GameObject: {{fileID: {0}}}\n  {4}\n"
      "--- !u!198 &{2}\nParticleSystem:\n  m_GameObject: {{fileID: {0}}}\n{5}"
      "--- !u!199 &{3}\nParticleSystemRenderer:\n  m_GameObject: {{fileID: {0}}}\n  {6}\n  {7}\n",
      id, id + 1, id + 2, id + 3, transform, modules, renderer,
      renderer.find("m_Materials") == std::string::npos
          ? "m_Materials: [{fileID: 10301, guid: 0000000000000000f000000000000000}]"
          : "");
}

Played play_unity(const Settings& changes, const Settings& files = {}) {
  return Played(kHeader + unity_system(changes), files);
}

Played with_material(const std::string& shader, const std::string& properties,
                     Settings changes = {}) {
  changes["renderer"] = fmt::format("m_Materials: [{{fileID: 2100000, guid: {}}}]", kMaterialGuid);
  return play_unity(
      changes,
      {{"m/a.mat", fmt::format("{}--- !u!21 &2100000\nMaterial:\n  m_Name: Mine\n  m_Shader: {}\n"
                               "  m_SavedProperties: {{{}}}\n",
                               kHeader, shader, properties)},
       {"m/a.mat.meta", fmt::format("guid: {}\n", kMaterialGuid)},
       {"t/a.png", png_of(8, 8, {10, 20, 30, 40})},
       {"t/a.png.meta", fmt::format("guid: {}\n", kTextureGuid)}});
}

std::string unity_shader(int id) {
  return fmt::format("{{fileID: {}, guid: 0000000000000000f000000000000000}}", id);
}

std::string unity_texture(const char* name) {
  return fmt::format("m_TexEnvs: [{{{}: {{m_Texture: {{fileID: 2800000, guid: {}}}}}}}]", name,
                     kTextureGuid);
}

TEST_CASE("Unity: each motion follows its equation, with Z mirrored") {
  const std::string fast = "startSpeed: {scalar: 4}";
  const auto [changes, position] = GENERATE_COPY(table<Settings, Vec3>({
      {{{"initial", fast}}, {0, 0, -4}},
      {{{"initial", fast}, {"transform", "m_LocalRotation: {x: -0.70710678, w: 0.70710678}"}},
       {0, 4, 0}},
      {{{"initial", fast}, {"transform", "m_LocalScale: {x: 2, y: 2, z: 2}"}}, {0, 0, -8}},
      {{{"initial", fast}, {"transform", "m_LocalScale: {x: 2, y: 2, z: 2}"}, {"scalingMode", "2"}},
       {0, 0, -4}},
      {{{"initial", fast}, {"startDelay", "{scalar: 0.75}"}}, {0, 0, -1}},
      {{{"initial", "gravityModifier: {scalar: 2}"}, {"simulationSpeed", "0.5"}}, {0, -2.4525, 0}},
      {{{"VelocityModule", "{enabled: 1, x: {scalar: 3}, z: " + unity_ramp(4) + "}"}}, {3, 0, -1}},
      {{{"VelocityModule", "{enabled: 0, x: {scalar: 3}}"}}, {0, 0, 0}},
      {{{"ForceModule", "{enabled: 1, y: {scalar: 6}}"}}, {0, 3, 0}},
      {{{"initial", fast}, {"VelocityModule", "{enabled: 1, speedModifier: {scalar: 0.5}}"}},
       {0, 0, -2}},
      // A quarter turn about +Y takes Unity's +Z to +X.
      {{{"VelocityModule", "{enabled: 1, orbitalY: {scalar: 1.5707963}}"},
        {"ShapeModule", "{enabled: 1, type: 0, radius: {value: 0}, m_Position: {z: 2}}"}},
       {2, 0, 0}},
      // The excess of 3 halves 30 times a second.
      {{{"initial", fast},
        {"ClampVelocityModule", "{enabled: 1, magnitude: {scalar: 1}, dampen: 0.5}"}},
       {0, 0, -1 - 3 / (30 * std::log(2))}},
      {{{"initial", fast}, {"ClampVelocityModule", "{enabled: 1, drag: {scalar: 2}}"}},
       {0, 0, 2 * std::expm1(-2)}},
  }));
  CAPTURE(unity_system(changes));
  CHECK(glm::distance(Vec3(play_unity(changes).at(1).position.at(0)), position) < 0.01);
}

TEST_CASE("Unity: rates, bursts, caps and loops give their counts, in each layout") {
  const auto [emission, more, count] = GENERATE(table<std::string, Settings, size_t>({
      {"rateOverTime: {scalar: 100}", {}, 100},
      {"rate: {scalar: 100}, m_Type: 0", {}, 100},
      {"rateOverTime: {scalar: 100}", {{"initial", "maxNumParticles: 30"}}, 30},
      {"rateOverTime: {scalar: 100}", {{"looping", "1"}, {"prewarm", "1"}}, 200},
      {"m_Bursts: [{time: 0.1, countCurve: {scalar: 7}, cycleCount: 0, repeatInterval: 0.4}]",
       {},
       21},
      {"m_Bursts: [{time: 0, minCount: 6, maxCount: 6}]", {}, 6},
      {"m_BurstCount: 2, cnt0: 3, time0: 0, cnt1: 5, time1: 0.5, cnt2: 30, time2: 0", {}, 8},
  }));
  CAPTURE(emission);
  Settings changes = more;
  changes["EmissionModule"] = "{enabled: 1, " + emission + "}";
  CHECK(play_unity(changes).at(0.995).count() == count);
}

TEST_CASE("Unity: each shape has its mean squares, in each layout") {
  const auto [shape, squares] = GENERATE(table<std::string, Vec3>({
      {"type: 0, radius: {value: 1}, radiusThickness: 1", Vec3(0.2)},
      {"type: 1, radius: 1", Vec3(1.0 / 3)},
      {"type: 10, radius: {value: 2}, radiusThickness: 0", {2, 2, 0}},
      {"type: 10, radius: {value: 2}, radiusThickness: 0, m_Rotation: {x: 90}", {2, 0, 2}},
      {"type: 4, radius: {value: 2}, angle: 30", {1, 1, 0}},
      {"type: 8, radius: {value: 0}, angle: 0, length: 3", {0, 0, 3}},
      {"type: 5, m_Scale: {x: 6, y: 0, z: 3}", {3, 0, 0.75}},
      {"type: 5, boxX: 6, boxY: 0, boxZ: 3", {3, 0, 0.75}},
      {"type: 12, radius: {value: 3}", {3, 0, 0}},
  }));
  CAPTURE(shape);
  const Particles p =
      play_unity({{"ShapeModule", "{enabled: 1, " + shape + "}"},
                  {"initial", "maxNumParticles: 9000"},
                  {"EmissionModule", "{enabled: 1, m_Bursts: [{countCurve: {scalar: 9000}}]}"}})
          .at(0);
  Vec3 sum(0);
  for (const glm::vec3& position : p.position) {
    sum += Vec3(position * position) / 9000.0;
  }
  CHECK(glm::distance(sum, squares) < 0.04 * glm::length(squares));
}

TEST_CASE("Unity: size, rotation and colour follow the age") {
  const Played played = play_unity(
      {{"initial",
        "startSize: {scalar: 3}, startRotation: {scalar: 0.5}, startColor: {maxColor: {rgba: "
        "4286644223}}"},  // red and green 255, blue 128
       {"SizeModule", "{enabled: 1, curve: " + unity_ramp(2) + "}"},
       {"RotationModule", "{enabled: 1, curve: {scalar: 1}}"},
       {"ColorModule",
        "{enabled: 1, gradient: {minMaxState: 1, maxGradient: {m_NumColorKeys: 2, m_NumAlphaKeys: "
        "2, key0: {r: 1, g: 0, b: 1, a: 1}, key1: {r: 0, g: 1, b: 1, a: 0}, ctime0: 0, ctime1: "
        "65535, atime0: 0, atime1: 32768}}}"}});
  const Particles p = played.at(0.5);
  CHECK(p.size[0].x == Near(1.5, 1e-3));
  CHECK(p.rotation[0] == Near(-57.296, 0.01));
  CHECK(glm::distance(p.color[0], glm::vec4(0.75, 0.25, 0.502, 0.5)) < 0.01);
  CHECK(played.warnings.empty());
}

TEST_CASE("Unity: a material's shader says which of its saved values count") {
  const std::string saved =
      "m_Floats: [{_Mode: 5}, {_Surface: 1}, {_Blend: 3}], m_Colors: [{_TintColor: {r: 0.1, g: 0, "
      "b: 0, a: 0.5}}, {_Color: {r: 0.4, g: 0, b: 0, a: 1}}, {_BaseColor: {r: 0.6, g: 0, b: 0, a: "
      "1}}], ";
  const auto [shader, texture, blend, red] =
      GENERATE(table<std::string, const char*, Blend, double>({
          {unity_shader(200), "_MainTex", Blend::additive, 0.2},
          {unity_shader(203), "_MainTex", Blend::alpha, 0.2},
          {unity_shader(10720), "_MainTex", Blend::additive, 1},
          {unity_shader(211), "_MainTex", Blend::subtract, 0.4},
          {"{fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46}", "_BaseMap", Blend::multiply,
           0.6},
      }));
  CAPTURE(shader);
  const Played played = with_material(shader, saved + unity_texture(texture));
  CHECK(played.emitter().blend == blend);
  CHECK(glm::distance(played.at(0).color[0], glm::vec4(red, red == 1, red == 1, 1)) < 0.005);
  CHECK(played.texture().at(0, 0) == Rgba8{10, 20, 30, 40});
  CHECK(played.warnings.empty());
}

TEST_CASE("Unity: a custom shader is a warning, and its blend factors stand in") {
  const Played played =
      with_material("{fileID: 4800000, guid: 12345678123456781234567812345678}",
                    "m_Floats: [{_SrcBlend: 5}, {_DstBlend: 1}], " + unity_texture("_Own"));
  CHECK(played.warnings ==
        "node 'Fx10': the shader of its material 'Mine' is not run, so its texture is drawn "
        "plainly\n");
  CHECK(played.emitter().blend == Blend::additive);
  CHECK(played.texture().width == 8);
}

TEST_CASE("Unity: a texture sheet's frames are shares of the whole") {
  const Played played =
      with_material(unity_shader(203), unity_texture("_MainTex"),
                    {{"UVModule",
                      "{enabled: 1, tilesX: 4, tilesY: 2, startFrame: {scalar: 0.25}, "
                      "frameOverTime: " +
                          unity_ramp(0.5) + "}"}});
  CHECK(played.at(0.1).frame[0] == 2);
  CHECK(played.at(1.6).frame[0] == 5);
}

TEST_CASE("Unity: each render mode has its billboard") {
  const auto emitter = [](const std::string& lines) {
    return play_unity({{"renderer", lines}}).emitter();
  };
  CHECK(emitter("m_RenderMode: 2").billboard == Billboard::horizontal);
  CHECK(emitter("m_RenderMode: 3").billboard == Billboard::upright);
  const Emitter stretched = emitter("m_RenderMode: 1\n  m_LengthScale: 3\n  m_VelocityScale: 0.25");
  CHECK(stretched.billboard == Billboard::velocity);
  CHECK(stretched.aspect.first().min == 3);
  CHECK(stretched.stretch == 0.25);
}

TEST_CASE("Unity: a sub-emitter's burst comes at its parent's death, in each layout") {
  const std::string link =
      GENERATE(as<std::string>{}, "subEmitters: [{emitter: {fileID: 22}, type: 2}]",
               "subEmitterDeath: {fileID: 22}");
  const Played played(
      kHeader +
      unity_system(
          {{"initial", "startSpeed: {scalar: 1}"}, {"SubModule", "{enabled: 1, " + link + "}"}}) +
      unity_system({{"transform", "m_Father: {fileID: 11}"},
                    {"EmissionModule", "{enabled: 1, m_Bursts: [{countCurve: {scalar: 4}}]}"}},
                   20));
  CHECK(played.at(1, 1).count() == 0);
  REQUIRE(played.at(2.5, 1).count() == 4);
  CHECK(played.at(2.5, 1).position[0].z == Near(-2, 1e-3));
}

TEST_CASE("Unity: an inactive system is not played, nor one that a variant has removed") {
  const std::string top = unity_system({});
  std::string child = unity_system({{"transform", "m_Father: {fileID: 11}"}}, 20);
  const Played variant(
      fmt::format(
          "{0}--- !u!1001 &77\nPrefabInstance:\n  m_SourcePrefab: {{fileID: 1, guid: {1}}}\n"
          "  m_Modification: {{m_RemovedComponents: [{{fileID: 22, guid: {1}}}]}}\n",
          kHeader, kPrefabGuid),
      {{"in.prefab", kHeader + top + child},
       {"in.prefab.meta", fmt::format("guid: {}\n", kPrefabGuid)}});
  CHECK(variant.scene().emitters.size() == 1);
  CHECK(Played(kHeader + top + child).scene().emitters.size() == 2);
  child.insert(child.find("m_Name"), "m_IsActive: 0\n  ");
  CHECK(Played(kHeader + top + child).scene().emitters.size() == 1);
}

TEST_CASE("Unity: two curves are a range, a frequency is a size, and a ratio thins the trails") {
  const Played played = play_unity(
      {{"initial",
        "startSize: {minMaxState: 2, scalar: 4, minCurve: {m_Curve: [{value: 0.25}]}, maxCurve: "
        "{m_Curve: [{value: 1}]}}"},
       {"NoiseModule", "{enabled: 1, strength: {scalar: 1}, frequency: 4}"},
       {"TrailModule", "{enabled: 1, ratio: 0.25}"}});
  CHECK(played.emitter().size->first().min == 1);
  CHECK(played.emitter().size->first().max == 4);
  CHECK(played.emitter().forces.at(0).size == 0.5);
  CHECK(played.scene().emitters.at(1).probability == 0.25);
}

TEST_CASE("Unity: a sprite's rectangle counts from the bottom of its texture") {
  Image8 image(2, 4, {255, 0, 0, 255});
  image.at(0, 3) = {0, 0, 255, 255};
  const Played played = play_unity(
      {{"UVModule",
        fmt::format("{{enabled: 1, mode: 1, sprites: [{{sprite: {{fileID: 7, guid: {}}}}}]}}",
                    kTextureGuid)}},
      {{"a.png", encode_png(image)},
       {"a.png.meta",
        fmt::format("guid: {}\nTextureImporter: {{spriteMode: 2, spriteSheet: {{sprites: "
                    "[{{internalID: 7, rect: {{x: 0, y: 0, width: 1, height: 1}}}}]}}}}\n",
                    kTextureGuid)}});
  CHECK(played.texture().pixels == std::vector<Rgba8>{{0, 0, 255, 255}});
}

TEST_CASE("Unity: a nested prefab hangs from its parent, and takes its modifications") {
  const auto change = [](int target, const char* path, int value) {
    return fmt::format(
        "    - {{target: {{fileID: {}, guid: {}}}, propertyPath: '{}', value: {}}}\n", target,
        kPrefabGuid, path, value);
  };
  const bool is_variant = GENERATE(false, true);
  const std::string parent =
      "--- !u!1 &1\nGameObject:\n  m_Name: Top\n--- !u!4 &2\nTransform:\n"
      "  m_GameObject: {fileID: 1}\n  m_LocalScale: {x: 2, y: 2, z: 2}\n";
  const Played played(
      fmt::format("{}{}--- !u!1001 &77\nPrefabInstance:\n  m_SourcePrefab: {{fileID: 100100000, "
                  "guid: {}}}\n  m_Modification:\n    m_TransformParent: {{fileID: {}}}\n"
                  "    m_Modifications:\n{}{}",
                  kHeader, is_variant ? "" : parent, kPrefabGuid, is_variant ? 0 : 2,
                  change(11, "m_LocalPosition.x", 3),
                  change(12, "EmissionModule.m_Bursts.Array.data[0].countCurve.scalar", 9)),
      {{"in.prefab", kHeader + unity_system({{"transform", "m_Father: {fileID: 0}"}})},
       {"in.prefab.meta", fmt::format("guid: {}\n", kPrefabGuid)}});
  CHECK(played.at(1).count() == 9);
  check_position(played.at(1), is_variant ? 0 : 6, 0);  // where a root stands is up to the game
}

}  // namespace
}  // namespace pfx
