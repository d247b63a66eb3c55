#include "pipeline/source.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pfx {

std::vector<SceneFile> find_scenes(const fs::path& argument) {
  std::error_code error;
  if (!fs::is_directory(argument, error)) {
    return {{argument, argument.stem().string()}};
  }
  std::vector<SceneFile> files;
  for (fs::recursive_directory_iterator entry(argument, error); !error && entry != end(entry);
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string extension = lower_case(path.extension().string());
    const std::string name = path.filename().string();
    // macOS leaves "._NAME" files of metadata beside the real ones in archives.
    if (std::error_code ignored; (extension == ".yaml" || extension == ".yml") &&
                                 !name.starts_with('_') && !name.starts_with("._") &&
                                 !entry->is_directory(ignored)) {
      files.push_back({path, path.lexically_relative(argument).replace_extension().string()});
    }
  }
  if (error || files.empty()) {
    throw Error(
        Failure::input,
        error ? "cannot read: " + error.message() : "this folder has no .yaml or .yml scene",
        file_location(argument.string()));
  }
  std::sort(files.begin(), files.end(),
            [](const SceneFile& a, const SceneFile& b) { return a.path < b.path; });
  return files;
}

}  // namespace pfx
