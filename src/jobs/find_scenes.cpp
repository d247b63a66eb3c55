#include "jobs/find_scenes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "importers/import.hpp"

namespace pfx {

std::vector<SceneFile> possible_scenes(const fs::path& argument, const ImportOptions& options) {
  std::error_code error;
  if (!fs::is_directory(argument, error)) {
    return {{argument, argument == kStandardInput ? "scene" : argument.stem().string()}};
  }
  std::vector<SceneFile> files;
  for (const fs::path below : list_files(argument)) {
    if ((is_yaml_name(below) || is_engine_name(below)) &&
        !below.filename().string().starts_with('_')) {
      files.push_back({argument / below, fs::path(below).replace_extension().string()});
    }
  }
  if (!options.engine_effects && std::ranges::any_of(files, is_yaml_name, &SceneFile::path)) {
    std::erase_if(files, [](const SceneFile& file) { return !is_yaml_name(file.path); });
  }
  return files;
}

std::vector<SceneFile> find_scenes(const fs::path& argument, const ImportOptions& options) {
  std::vector<SceneFile> files = possible_scenes(argument, options);
  if (files.size() == 1 && files[0].path == argument) {
    return files;
  }
  std::vector<fs::path> paths(files.size());
  std::ranges::transform(files, paths.begin(), &SceneFile::path);
  const std::vector<fs::path> effects = engine_effects(paths);
  std::erase_if(files, [&](const SceneFile& file) {
    return !is_yaml_name(file.path) && std::ranges::count(effects, file.path) == 0;
  });
  if (files.empty()) {
    throw Error(Failure::input,
                "this folder has no .yaml or .yml scene, and no .tscn or .prefab with particles",
                file_location(argument));
  }
  return files;
}

std::vector<SceneFile> find_effects(const fs::path& argument) {
  if (std::error_code error; !fs::is_directory(argument, error)) {
    return {{argument, argument.stem().string()}};
  }
  std::vector<SceneFile> files;
  for (const fs::path below : list_files(argument)) {
    files.push_back({argument / below, fs::path(below).replace_extension().string()});
  }
  std::vector<fs::path> paths(files.size());
  std::ranges::transform(files, paths.begin(), &SceneFile::path);
  const std::vector<fs::path> of_engines = engine_effects(paths);
  std::erase_if(files, [&](const SceneFile& file) {
    return std::ranges::count(of_engines, file.path) == 0 && !is_lone_effect(file.path);
  });
  if (files.empty()) {
    throw Error(Failure::input, "this folder has no effect of " + effect_formats(),
                file_location(argument));
  }
  return files;
}

std::string describe_passed_over(const fs::path& argument, const std::vector<SceneFile>& scenes) {
  if (std::error_code error; !fs::is_directory(argument, error)) {
    return "";
  }
  std::set<fs::path> taken;
  std::ranges::transform(scenes, std::inserter(taken, taken.end()), &SceneFile::path);
  std::vector<fs::path> others;
  for (const fs::path below : list_files(argument)) {
    if (!taken.contains(argument / below) && !below.filename().string().starts_with('_')) {
      others.push_back(argument / below);
    }
  }
  std::vector<fs::path> passed = engine_effects(others);
  const bool has_engines = !passed.empty();
  std::ranges::copy_if(others, std::back_inserter(passed), is_lone_effect);
  return passed.empty()
             ? ""
             : fmt::format(
                   "these effects in '{}' are passed over: {}; name them on the command line{}",
                   path_text(argument), join(texts_of(passed, path_text), ", "),
                   has_engines ? ", or take Godot's and Unity's with --engine-effects" : "");
}

}  // namespace pfx
