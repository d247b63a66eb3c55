#pragma once

#include "loader/load.hpp"
#include "loader/overrides.hpp"

namespace pfx {

/// Loads YAML text as "test.yaml", with overrides written as for --set.
inline LoadedScene load_text(std::string_view text, const std::vector<std::string>& set = {},
                             Diagnostics* warnings = nullptr) {
  Overrides overrides;
  for (const std::string& change : set) {
    overrides.push_back(parse_override(change));
  }
  SceneLoader loader;
  Diagnostics unread;
  return loader.load(loader.parse(text, "test.yaml"), overrides,
                     warnings != nullptr ? *warnings : unread);
}

inline LoadedScene load_file(const fs::path& path) {
  SceneLoader loader;
  Diagnostics unread;
  return loader.load(loader.read(path), {}, unread);
}

inline std::string text_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    text += to_string(diagnostic) + "\n";
  }
  return text;
}

}  // namespace pfx
