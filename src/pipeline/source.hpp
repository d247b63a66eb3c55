#pragma once

#include "loader/load.hpp"

namespace pfx {

struct SceneFile {
  fs::path path;
  std::string name;  ///< its path below the folder given, or its file name, without the extension
};

/// The scenes that an argument stands for: a file itself, or the YAML files in and below a folder
/// whose names do not start with '_', sorted. Throws an input Error if a folder has none.
std::vector<SceneFile> find_scenes(const fs::path& argument);

/// A scene's document, ready to be loaded with any overrides.
struct SceneSource {
  SceneFile file;
  std::shared_ptr<SceneLoader> loader = std::make_shared<SceneLoader>();
  Node document;
};

}  // namespace pfx
