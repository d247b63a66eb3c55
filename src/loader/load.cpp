#include "loader/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/os/open_file.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "loader/merge.hpp"
#include "loader/overrides.hpp"
#include "loader/parameters.hpp"
#include "loader/steps.hpp"
#include "loader/yaml.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

/// Of all placements of all files together.
constexpr size_t kMaxPlacedNodes = 5 * kMaxNodes;
constexpr double kGreatestPace = 1000;

/// Before anything else, since a newer file's other errors would only mislead.
void refuse_newer_version(const Node& document) {
  const Node* version = document.find("version");
  if (version != nullptr && parse_number(version->text).value_or(0) > kSceneVersion) {
    throw Error(Failure::input,
                fmt::format("this scene has format version {}, and this pfxrender reads up to "
                            "version {}; use a newer pfxrender",
                            version->text, kSceneVersion),
                version->where);
  }
}

/// The default camera shows a few units, so a particle this large hides all else.
void warn_of_pixel_numbers(const Scene& scene, Diagnostics& diagnostics) {
  constexpr double kLarge = 8;
  if (scene.origin.has("dimensions") || scene.origin.has("camera") ||
      (scene.sheet && scene.sheet->fit != SheetFit::none)) {
    return;
  }
  for (const Emitter& emitter : scene.emitters) {
    if (const double size = emitter.size->keys.front().value.min;
        size >= kLarge && !emitter.origin.has("scale")) {
      diagnostics.warning(
          emitter.origin.of("size"),
          fmt::format("a 'size' of {} units is larger than the whole picture; if the numbers are "
                      "pixels, write 'dimensions: 2' at the top of the scene",
                      size));
      return;
    }
  }
}

/// A loop's is changed a little, so that its keyframes span a whole number of frames.
double closing_pace(const Scene& scene) {
  const double frames = std::round(scene.duration.value * scene.fps);
  return scene.loop && frames > 0 ? frames / std::max(std::round(frames / scene.time_scale), 1.0)
                                  : scene.time_scale;
}

uint64_t hash_scene(const Scene& scene, uint64_t seed) {
  Node document = write_scene(scene);
  std::erase_if(document.entries, [](const Node::Entry& entry) {
    return entry.key == "golden" || entry.key == "sheet" || entry.key == "variants" ||
           entry.key == "matrix";
  });
  uint64_t hash = hash_bytes(to_flow_yaml(document), seed);
  for (const Effect& effect : scene.effects) {
    hash = hash_scene(*effect.scene, hash);
  }
  return hash;
}

/// Windows finds a file by any letter case, and then the team's CI on Linux does not.
void warn_of_letter_case(const fs::path& input, const fs::path& scene, Diagnostics& warnings) {
  const fs::path folder = scene.parent_path();
  const fs::path named = input.lexically_relative(folder);
  if (const fs::path spelled = os::as_on_disk(input).lexically_relative(os::as_on_disk(folder));
      spelled != named && os::folded(spelled) == os::folded(named)) {
    warnings.warning(
        file_location(scene),
        fmt::format("'{}' is spelled '{}' on disk; write it so, or Linux will not find it",
                    path_text(named), path_text(spelled)));
  }
}

}  // namespace

Node SceneLoader::read(const fs::path& path) {
  auto found = documents_.find(path);
  if (found == documents_.end()) {
    found =
        documents_.emplace(path, parse(assets_.read(path, kMaxSceneBytes), path_text(path))).first;
  }
  return found->second;
}

Node SceneLoader::parse(std::string_view text, const std::string& name) {
  const auto source = std::make_shared<SourceFile>(decode_source(text, name));
  std::erase(source->text, '\r');
  Node document = parse_yaml(source, syntax_);
  if (document.kind == Node::Kind::null) {
    throw Error(Failure::input, "the file is empty; the shortest scene is 'emitters: [{rate: 50}]'",
                {document.where.file, 1, 1});
  }
  warn_of_decimal_commas(document, syntax_);
  return document;
}

LoadedScene SceneLoader::load(const Node& document, const Overrides& overrides,
                              Diagnostics& diagnostics) {
  chain_ = {document.where.file ? document.where.file->name : ""};
  things_ = 0;
  nodes_ = 0;
  assets_.take_hash();
  auto scene = std::make_shared<const Scene>(build(document, overrides, diagnostics));
  warn_of_fields_idle_in_whole(*scene, diagnostics);
  for (; spelled_files_ < assets_.files().size(); ++spelled_files_) {
    warn_of_letter_case(assets_.files()[spelled_files_], chain_.front(), syntax_);
  }
  for (const Diagnostic& diagnostic : syntax_.all()) {
    diagnostics.add(diagnostic);
  }
  diagnostics.throw_if_errors();
  const uint64_t hash = hash_scene(*scene, assets_.take_hash());
  return {std::move(scene), hash};
}

Node SceneLoader::merged(const Node& document) {
  chain_ = {document.where.file ? document.where.file->name : ""};
  std::vector<fs::path> so_far;
  Diagnostics problems;
  return with_includes(document, so_far, problems);
}

Node SceneLoader::with_includes(Node document, std::vector<fs::path>& merged,
                                Diagnostics& diagnostics) {
  const Node* listed = document.find("include");
  if (listed == nullptr) {
    return document;
  }
  refuse_newer_version(document);
  const std::vector<Node> names = listed->is_list() ? listed->items : std::vector{*listed};
  std::erase_if(document.entries, [](const Node::Entry& entry) { return entry.key == "include"; });
  Node whole = Node::map();
  for (const Node& name : names) {
    if (!name.is_scalar()) {
      diagnostics.error(name.where, "'include' must be a list of file names");
      continue;
    }
    const fs::path path = resolve_path(name.text, name.where);
    std::optional<Node> part = open(path, name.where, "'include'", diagnostics);
    if (part && !part->is_map()) {
      diagnostics.error(part->where, "an included file must be a map of a scene's fields");
    } else if (part && std::ranges::count(merged, real_path(path)) == 0) {
      refuse_newer_version(*part);
      merged.push_back(real_path(path));
      chain_.push_back(path);
      merge_scene(whole, with_includes(std::move(*part), merged, diagnostics));
      chain_.pop_back();
    }
  }
  diagnostics.throw_if_errors();  // or all that the file should have declared would be missed too
  merge_scene(whole, document);
  return whole;
}

Scene SceneLoader::build(Node document, const Overrides& overrides, Diagnostics& diagnostics,
                         std::optional<int> dimensions, double pace) {
  if (document.is_map()) {
    std::vector<fs::path> merged;
    document = with_includes(std::move(document), merged, diagnostics);
    if (dimensions && document.find("dimensions") == nullptr) {
      document.add("dimensions", Node::number(*dimensions));
    }
    apply_overrides(document, overrides, diagnostics);
    apply_parameters(document, diagnostics);
  }
  refuse_newer_version(document);
  nodes_ += count_nodes(document);

  Scene scene;
  record_of<Scene>().read(document, &scene, scene.origin, {diagnostics, assets_});
  warn_of_overruled_fields(scene, diagnostics);
  complete(scene, assets_);
  validate(scene, diagnostics);
  warn_of_idle_fields(scene, diagnostics);
  pace *= scene.time_scale;
  if (chain_.size() == 1) {
    warn_of_pixel_numbers(scene, diagnostics);
    pace = closing_pace(scene);
    period_ = scene.loop ? std::round(scene.duration.value / pace * scene.fps) / scene.fps : 0;
  }
  if (period_ > 0) {
    warn_of_open_keyframes(document, period_ * pace, diagnostics);
  }
  if (pace < 1 / kGreatestPace || pace > kGreatestPace) {
    throw Error(Failure::input,
                fmt::format("with those of the effects that place it, its 'time_scale' is {:.6g}; "
                            "it must be from {} to {}",
                            pace, 1 / kGreatestPace, kGreatestPace),
                scene.origin.of("time_scale"));
  }

  scene.for_each_kind([&](const char* /*kind*/, const auto& things) { things_ += things.size(); });
  if (things_ > kMaxPlacedThings || nodes_ > kMaxPlacedNodes) {
    throw Error(
        Failure::input,
        fmt::format(
            "with its 'effects' unfolded, the scene passes the limit of {} "
            "emitters, beams, volumes, lights, objects, forces and effects, or of {} values",
            kMaxPlacedThings, kMaxPlacedNodes),
        scene.origin.of("effects"));
  }
  for (Effect& effect : scene.effects) {
    if (!effect.file.empty()) {
      place(effect, scene.dimensions, pace * effect.time_scale, diagnostics);
      warn_of_fields_left_behind(effect, scene, diagnostics);
    }
  }
  if (pace != 1) {
    scene.unscaled = std::make_shared<const Scene>(scene);
    record_of<Scene>().retime(&scene, pace);
  }
  return scene;
}

std::optional<Node> SceneLoader::open(const fs::path& path, const Location& where,
                                      const std::string& what, Diagnostics& diagnostics) {
  const auto is_path = [&](const fs::path& other) { return real_path(other) == real_path(path); };
  if (const auto first = std::find_if(chain_.begin(), chain_.end(), is_path);
      first != chain_.end()) {
    std::vector<std::string> names = texts_of(std::span(first, chain_.end()), path_text);
    names.push_back(path_text(path));
    diagnostics.error(where, "files include each other: " + join(names, " -> "));
    return std::nullopt;
  }
  if (chain_.size() > kMaxIncludeDepth) {
    diagnostics.error(where,
                      fmt::format("'effects' and 'include' are nested deeper than the limit of {}",
                                  kMaxIncludeDepth));
    return std::nullopt;
  }
  try {
    return read(path);
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostics().front();
    if (cause.where.line > 0) {
      diagnostics.add(cause);
    } else {
      diagnostics.error(where, fmt::format("{} cannot be loaded: '{}': {}", what, path_text(path),
                                           cause.message));
    }
    return std::nullopt;
  }
}

void SceneLoader::place(Effect& effect, int dimensions, double pace, Diagnostics& diagnostics) {
  const Location& where = effect.origin.of("file");
  const fs::path path = resolve_path(effect.file, where);
  std::optional<Node> document =
      open(path, where, fmt::format("'file' in effect '{}'", effect.name), diagnostics);
  if (!document) {
    return;
  }
  Overrides changes = effect.params;
  for (Node::Entry& change : changes) {
    change.key.insert(0, "params.");
  }
  changes.insert(changes.end(), effect.set.begin(), effect.set.end());
  chain_.push_back(path);
  effect.scene = std::make_shared<const Scene>(
      build(std::move(*document), changes, diagnostics, dimensions, pace));
  chain_.pop_back();
}

Node write_scene(const Scene& scene) {
  return record_of<Scene>().write(scene.unscaled ? scene.unscaled.get() : &scene);
}

}  // namespace pfx
