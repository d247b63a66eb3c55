#include "pipeline/source.hpp"

#include "base/paths.hpp"

namespace pfx {

std::vector<SceneFile> find_scenes(const fs::path& argument) {
  std::error_code error;
  if (!fs::is_directory(argument, error)) {
    return {{argument, argument.stem().string()}};
  }
  std::vector<SceneFile> files;
  for (const fs::path below : list_files(argument)) {
    if (is_yaml_name(below) && !below.filename().string().starts_with('_')) {
      files.push_back({argument / below, fs::path(below).replace_extension().string()});
    }
  }
  if (files.empty()) {
    throw Error(Failure::input, "this folder has no .yaml or .yml scene",
                file_location(argument.string()));
  }
  return files;
}

}  // namespace pfx
