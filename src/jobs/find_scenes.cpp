#include "jobs/find_scenes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/wildcards.hpp"
#include "importers/import.hpp"

namespace pfx {
namespace {

/// Each is named by its path below the folder.
std::vector<SceneFile> files_in(const fs::path& folder) {
  std::vector<SceneFile> files;
  for (const fs::path below : list_files(folder)) {
    files.push_back({folder / below, fs::path(below).replace_extension().string()});
  }
  return files;
}

/// Drops what is neither an engine's effect nor `is_wanted`.
void keep_effects(std::vector<SceneFile>& files, bool (*is_wanted)(const fs::path&)) {
  std::vector<fs::path> paths(files.size());
  std::ranges::transform(files, paths.begin(), &SceneFile::path);
  const std::vector<fs::path> effects = engine_effects(paths);
  std::erase_if(files, [&](const SceneFile& file) {
    return std::ranges::count(effects, file.path) == 0 && !is_wanted(file.path);
  });
}

/// A pattern that matched nothing comes this far as it was typed.
void refuse_if_pattern(const fs::path& argument) {
  if (is_pattern(path_text(argument))) {
    throw Error(Failure::input, "no file matches this pattern", file_location(argument));
  }
}

}  // namespace

std::vector<SceneFile> possible_scenes(const fs::path& argument, const ImportOptions& options) {
  std::error_code error;
  if (!fs::is_directory(argument, error)) {
    return {{argument, argument == kStandardInput ? "scene" : argument.stem().string()}};
  }
  std::vector<SceneFile> files = files_in(argument);
  std::erase_if(files, [](const SceneFile& file) {
    return file.path.filename().string().starts_with('_') ||
           (!is_yaml_name(file.path) && !is_engine_name(file.path));
  });
  if (!options.engine_effects && std::ranges::any_of(files, is_yaml_name, &SceneFile::path)) {
    std::erase_if(files, [](const SceneFile& file) { return !is_yaml_name(file.path); });
  }
  return files;
}

std::vector<SceneFile> find_scenes(const fs::path& argument, const ImportOptions& options) {
  refuse_if_pattern(argument);
  std::vector<SceneFile> files = possible_scenes(argument, options);
  if (files.size() == 1 && files[0].path == argument) {
    return files;
  }
  keep_effects(files, is_yaml_name);
  if (files.empty()) {
    throw Error(Failure::input,
                "this folder has no .yaml or .yml scene, and no .tscn or .prefab with particles",
                file_location(argument));
  }
  return files;
}

std::vector<SceneFile> find_effects(const fs::path& argument) {
  refuse_if_pattern(argument);
  if (std::error_code error; !fs::is_directory(argument, error)) {
    return {{argument, argument.stem().string()}};
  }
  std::vector<SceneFile> files = files_in(argument);
  keep_effects(files, is_lone_effect);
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
