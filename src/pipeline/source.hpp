#pragma once

#include "loader/load.hpp"

namespace pfx {

/// The path that stands for stdin.
constexpr const char* kStandardInput = "-";

struct SceneFile {
  fs::path path;
  std::string name;  ///< its path below the folder given, or its file name, without the extension
};

/// A scene's document, ready to be loaded with any overrides.
struct SceneSource {
  SceneFile file;
  std::shared_ptr<SceneLoader> loader = std::make_shared<SceneLoader>();
  Node document;
};

}  // namespace pfx
