#include "fuzz/targets.hpp"

#include <algorithm>
#include <map>

#include "assets/model/gltf.hpp"
#include "base/text.hpp"
#include "fuzz/checks.hpp"
#include "importers/engines/gltf_writer.hpp"
#include "importers/engines/model_files.hpp"
#include "importers/godot/body.hpp"
#include "importers/import.hpp"
#include "loader/overrides.hpp"
#include "loader/yaml_rewrite.hpp"
#include "scene/expression.hpp"
#include "scene/frame_list.hpp"
#include "world/model_pose.hpp"

namespace pfx {
namespace {

/// Has every kind of list that a path can lead through.
constexpr std::string_view kSceneToChange = R"(
duration: 0.2
camera: {position: {keys: {0: [0, 1, 5], 1: [1, 1, 5]}}}
lights: [{name: lamp, type: point}]
objects: [{name: floor, type: plane}]
forces: [{name: wind, type: wind}]
emitters:
  - {name: a, rate: 30, life: [0.1, 0.2], forces: [{type: vortex}], sub_emitters: [{emitter: b}]}
  - {name: b, bursts: [{count: 2}], shape: sphere, color_over_life: [red, blue]}
variants: {big: {emitters.a.size: 2}}
)";

void check_scene(std::string_view text, const Overrides& overrides) {
  SceneSource source{.file = {"fuzzed.yaml", "fuzzed"}};
  source.document = source.loader->parse(text, source.file.path.string());
  check_round_trip(source, overrides);
  check_simulation(source, overrides);
}

void fuzz_scene(std::string_view bytes) {
  check_scene(bytes, {});
}

/// One --set a line.
void fuzz_set(std::string_view bytes) {
  Overrides overrides;
  for (const std::string_view line : split(trim(bytes), '\n')) {
    overrides.push_back(parse_override(std::string(line)));
  }
  check_scene(kSceneToChange, overrides);
}

/// As the editor asks: a text, a line of "===", and the document that the text is to say.
void fuzz_rewrite(std::string_view bytes) {
  constexpr std::string_view kRule = "\n===\n";
  const size_t rule = std::min(bytes.find(kRule), bytes.size());
  const std::string text = decode_source(bytes.substr(0, rule), "fuzzed.yaml").text;
  SceneLoader loader;
  const Node wanted =
      loader.parse(bytes.substr(std::min(rule + kRule.size(), bytes.size())), "wanted.yaml");
  const std::string result = rewritten(text, wanted);
  expect(text.find('&') != std::string::npos || rewritten(result, wanted) == result,
         "a text that says what is wanted was changed again:\n" + result);
}

/// Each parameter is one letter long, and is 1.5.
void fuzz_expression(std::string_view bytes) {
  const ParameterLookup lookup = [](std::string_view rest) {
    return rest.empty() ? NamedNumber{0, std::nullopt, "no name"} : NamedNumber{1, 1.5};
  };
  const Evaluation found = evaluate(bytes, lookup);
  expect(found.value.has_value() == found.problem.empty(), "there is neither value nor problem");
  if (!found.value) {
    expect(found.offset <= bytes.size(), "the problem lies past the text");
    throw Error(Failure::input, found.problem);
  }
  const Evaluation negated = evaluate("-(" + std::string(bytes) + ")", lookup);
  expect(negated.value == -*found.value || negated.problem.find("nested") != std::string::npos,
         "a minus sign before brackets does more than negate");
}

void fuzz_frames(std::string_view bytes) {
  constexpr int kFrames = 100;
  const std::vector<int> frames = FrameSelection(bytes, {}).frames(kFrames);
  expect(!frames.empty() && frames.front() >= 0 && frames.back() < kFrames &&
             std::adjacent_find(frames.begin(), frames.end(), std::greater_equal()) == frames.end(),
         "the frames are not ascending numbers of the scene");
}

void fuzz_gltf(std::string_view bytes) {
  const fs::path path = "fuzzed.glb";
  const auto model = load_gltf(path, [&](const fs::path& wanted) {
    return wanted == path ? std::string(bytes) : throw Error(Failure::input, "no such file");
  });
  for (int clip = -1; clip < static_cast<int>(model->clips.size()); ++clip) {
    pose_meshes(*model, clip, 0.3);
  }
}

/// The format is told by the root, and failing that by the extension.
void check_effect(std::string_view bytes, const fs::path& path) {
  SceneSource source{.file = {path, "fuzzed"}};
  Assets& assets = source.loader->assets();
  assets.provide(path, std::string(bytes));
  Diagnostics warnings;
  source.document =
      open_imported(import_effect(path, "fuzzed", {}, assets, warnings), path, *source.loader);
  try {
    source.loader->load(source.document, {}, warnings);
  } catch (const Error& error) {
    // A product or quotient of the file's numbers may be too large for a scene. Nothing else may.
    const std::string message = to_string(error.diagnostics().back());
    expect(message.find("1000000000, not") != std::string::npos,
           "the imported scene is refused: " + message);
    throw;
  }
  check_simulation(source, {});
}

/// A binary resource of Godot's, and any mesh in it.
void fuzz_resource(std::string_view bytes) {
  Diagnostics warnings;
  importers::Document document(importers::parse_godot_binary(bytes, "fuzzed.res"), warnings);
  for (const importers::Value& section : document.root().items()) {
    if (const auto mesh = importers::godot::read_array_mesh(section["properties"])) {
      fuzz_gltf(importers::write_gltf(*mesh));
    }
  }
}

void fuzz_obj(std::string_view bytes) {
  Assets assets;
  assets.provide("fuzzed.obj", std::string(bytes));
  fuzz_gltf(importers::write_gltf(
      importers::joined(importers::read_model_file("fuzzed.obj", {}, assets))));
}

}  // namespace

FuzzTarget find_fuzz_target(std::string_view name) {
  static const std::map<std::string_view, FuzzTarget> targets{
      {"scene", fuzz_scene},
      {"set", fuzz_set},
      {"rewrite", fuzz_rewrite},
      {"request", fuzz_request},
      {"expression", fuzz_expression},
      {"frames", fuzz_frames},
      {"gltf", fuzz_gltf},
      {"obj", fuzz_obj},
      {"resource", fuzz_resource},
      {"cache", fuzz_cache},
      {"records", fuzz_records},
      {"palette", fuzz_palette},
      {"image", fuzz_image},
      {"plist", [](std::string_view bytes) { check_effect(bytes, "fuzzed.plist"); }},
      {"pex", [](std::string_view bytes) { check_effect(bytes, "fuzzed.pex"); }},
      {"libgdx", [](std::string_view bytes) { check_effect(bytes, "fuzzed.p"); }},
      {"pixi", [](std::string_view bytes) { check_effect(bytes, "fuzzed.json"); }},
      // In a folder that does not exist, so that no real files are searched.
      {"godot", [](std::string_view bytes) { check_effect(bytes, "/dev/null/fuzzed.tscn"); }},
      {"unity", [](std::string_view bytes) { check_effect(bytes, "/dev/null/Assets/f.prefab"); }},
  };
  const auto found = targets.find(name);
  if (found == targets.end()) {
    throw std::invalid_argument("there is no fuzz target '" + std::string(name) + "'");
  }
  return found->second;
}

}  // namespace pfx
