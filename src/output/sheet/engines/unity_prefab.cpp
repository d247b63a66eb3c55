#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/engines/unity.hpp"

namespace pfx {
namespace {

/// Nothing in the prefab is random, so its seed can be its checksum.
constexpr std::string_view kSeedKey = "\n  randomSeed: ";

std::string with_seed(std::string text) {
  std::erase(text, '\r');
  const size_t from = text.find(kSeedKey) + kSeedKey.size();
  text.erase(from, text.find('\n', from) - from);
  return text.insert(from, std::to_string(hash_bytes(text) >> 33));
}

struct CurveKey {
  double time;
  double value;
};

/// A MinMaxCurve of straight lines, or of steps, as the value of a module's field.
std::string unity_curve(const std::vector<CurveKey>& keys, bool is_stepped) {
  const auto slope = [&](size_t from) {
    return is_stepped ? "Infinity"
           : from + 1 >= keys.size() || from >= keys.size()
               ? "0"
               : fmt::format("{:.7g}", (keys[from + 1].value - keys[from].value) /
                                           (keys[from + 1].time - keys[from].time));
  };
  std::string text =
      "\n      serializedVersion: 2\n      minMaxState: 1\n      scalar: 1\n      minScalar: 1\n"
      "      maxCurve:\n        serializedVersion: 2\n        m_Curve:";
  for (size_t i = 0; i < keys.size(); ++i) {
    text += fmt::format(
        "\n        - serializedVersion: 3\n          time: {:.7g}\n          value: {:.7g}\n"
        "          inSlope: {}\n          outSlope: {}\n          tangentMode: 0\n          "
        "weightedMode: 0",
        keys[i].time, keys[i].value, slope(i - 1), slope(i));
  }
  return text + "\n        m_PreInfinity: 2\n        m_PostInfinity: 2";
}

std::string unity_constant(double value, size_t indent = 6) {
  return fmt::format(
      "\n{0}serializedVersion: 2\n{0}minMaxState: 0\n{0}scalar: {1:.7g}\n{0}minScalar: {1:.7g}",
      std::string(indent, ' '), value);
}

/// Over the particle's life: its place among all the tiles, from 0 to 1.
std::string frame_curve(const Atlas& atlas, const AtlasAnimation& animation) {
  // Within a tile and not on its edge, where rounding might show the one before.
  constexpr double kInside = 0.02;
  const size_t count = animation.frames.size();
  const Rect& area = animation.frames.front().area;
  const int first = area.y / area.height * atlas.columns + area.x / area.width;
  std::vector<CurveKey> keys;
  for (const size_t i : key_frames(animation)) {
    keys.push_back({animation.seconds(i) / animation.seconds(count),
                    (first + static_cast<double>(i) + (i == count ? -kInside : kInside)) /
                        (atlas.columns * atlas.rows)});
  }
  return unity_curve(keys, false);
}

std::string size_module(const AtlasAnimation& animation) {
  const size_t count = animation.frames.size();
  std::vector<CurveKey> keys;
  for (size_t i = 0; i < count && animation.info.zooms; ++i) {
    // A little early, as the frame itself is.
    keys.push_back(
        {std::max(animation.playback.start(i) - 0.002, 0.0) / animation.playback.start(count),
         animation.info.pivot(animation.frames[i].number).scale});
  }
  return keys.empty() ? "0" : "1\n    curve:" + unity_curve(keys, true) + "\n    separateAxes: 0";
}

}  // namespace

bool is_own_prefab(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '\r');
  return plain.find(kSeedKey) != std::string::npos && with_seed(plain) == plain;
}

std::string unity_prefab(const Atlas& atlas, const AtlasAnimation& animation, std::string_view name,
                         std::string_view material_guid) {
  const SequenceInfo& info = animation.info;
  const Pivot& pivot = info.pivot(info.frames.front());
  const double seconds = animation.seconds(animation.frames.size());
  const double width = info.width * info.metres_per_pixel();
  return with_seed(fmt::format(
      R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &100000
GameObject:
  serializedVersion: 6
  m_Component:
  - component: {{fileID: 400000}}
  - component: {{fileID: 19800000}}
  - component: {{fileID: 19900000}}
  m_Layer: 0
  m_Name: {name}
  m_TagString: Untagged
  m_IsActive: 1
--- !u!4 &400000
Transform:
  m_GameObject: {{fileID: 100000}}
  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}
  m_LocalPosition: {{x: 0, y: 0, z: 0}}
  m_LocalScale: {{x: 1, y: 1, z: 1}}
  m_Children: []
  m_Father: {{fileID: 0}}
--- !u!198 &19800000
ParticleSystem:
  m_GameObject: {{fileID: 100000}}
  serializedVersion: 8
  lengthInSec: {seconds:.7g}
  simulationSpeed: 1
  looping: {loop:d}
  prewarm: 0
  playOnAwake: 1
  autoRandomSeed: 1
  moveWithTransform: 0
  scalingMode: 0
  randomSeed: 0
  InitialModule:
    serializedVersion: 3
    enabled: 1
    startLifetime:{life}
    startSpeed:{zero}
    startSize:{width}
    startSizeY:{height}
    startSizeZ:{width}
    maxNumParticles: 2
    size3D: {is_oblong:d}
  ShapeModule:
    serializedVersion: 6
    enabled: 0
  EmissionModule:
    enabled: 1
    serializedVersion: 4
    rateOverTime:{zero}
    rateOverDistance:{zero}
    m_BurstCount: 1
    m_Bursts:
    - serializedVersion: 2
      time: 0
      countCurve:{one}
      cycleCount: 1
      repeatInterval: 0.01
      probability: 1
  SizeModule:
    enabled: {sizes}
  UVModule:
    serializedVersion: 2
    enabled: 1
    mode: 0
    timeMode: 0
    frameOverTime:{frames}
    startFrame:{zero}
    tilesX: {columns}
    tilesY: {rows}
    animationType: 0
    cycles: 1
    uvChannelMask: -1
--- !u!199 &19900000
ParticleSystemRenderer:
  serializedVersion: 6
  m_GameObject: {{fileID: 100000}}
  m_Enabled: 1
  m_CastShadows: 0
  m_ReceiveShadows: 0
  m_LightProbeUsage: 0
  m_ReflectionProbeUsage: 0
  m_Materials:
  - {{fileID: 2100000, guid: {material}, type: 2}}
  m_RenderMode: 0
  m_MinParticleSize: 0
  m_MaxParticleSize: 100
  m_RenderAlignment: 0
  m_Pivot: {{x: {pivot_x:.7g}, y: {pivot_y:.7g}, z: 0}}
)",
      fmt::arg("name", unity_string(name)), fmt::arg("seconds", seconds),
      fmt::arg("loop", info.loop), fmt::arg("life", unity_constant(seconds)),
      fmt::arg("zero", unity_constant(0)), fmt::arg("one", unity_constant(1, 8)),
      fmt::arg("width", unity_constant(width)),
      fmt::arg("height", unity_constant(width * info.height / info.width)),
      fmt::arg("is_oblong", info.width != info.height), fmt::arg("sizes", size_module(animation)),
      fmt::arg("frames", frame_curve(atlas, animation)), fmt::arg("columns", atlas.columns),
      fmt::arg("rows", atlas.rows), fmt::arg("material", material_guid),
      fmt::arg("pivot_x", 0.5 - pivot.x), fmt::arg("pivot_y", pivot.y - 0.5)));
}

}  // namespace pfx
