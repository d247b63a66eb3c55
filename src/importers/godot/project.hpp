// The files of a Godot project, and the resources that they refer to.
#pragma once

#include <deque>

#include "importers/engines/effect.hpp"

namespace pfx::importers::godot {

struct File {
  fs::path path;
  Value sections;
  bool is_old = false;                     ///< of Godot 3
  std::map<std::string, const Node*> own;  ///< sections, by their ids
  std::map<std::string, const Node*> external;
};

/// What a reference leads to. An image, or a file that cannot be read, has no properties.
struct Resource {
  std::string type;  ///< empty if there is none
  Value properties;
  std::string written;  ///< the path of another file, as it is given
  std::optional<fs::path> file;
  const File* text = nullptr;  ///< that file, if it is a scene or a resource
};

class Project {
 public:
  Project(const Value& root, const fs::path& path, Assets& assets);

  [[nodiscard]] const File& main() const { return files_.front(); }

  /// Warns, in the name of `node`, of a file that is missing, or is a binary scene.
  Resource resolve(const Value& reference, const std::string& node);
  /// The file with this name, anywhere in the project.
  std::optional<fs::path> find_by_name(const std::string& name);
  /// What follows `key=` in a file of settings, as it is written. Empty if there is none.
  std::string setting(const fs::path& file, std::string_view key);
  /// Godot 4's, whose colours and blending are in sRGB.
  bool uses_compatibility() {
    return setting(settings(), "renderer/rendering_method") == R"("gl_compatibility")";
  }
  [[nodiscard]] fs::path settings() const { return root_ / "project.godot"; }
  Assets& assets() { return assets_; }

 private:
  const File& add(const Value& sections, const fs::path& path);
  std::optional<fs::path> locate(const File& from, const Value& heading);
  const std::vector<fs::path>& listing();

  Assets& assets_;
  fs::path root_;  ///< empty if there is no project.godot
  std::deque<Node> trees_;
  std::deque<File> files_;
  std::map<fs::path, const File*> by_path_;
  std::map<const SourceFile*, const File*> by_source_;
  std::map<const Node*, std::optional<fs::path>> located_;
  std::optional<std::vector<fs::path>> listing_;
  size_t bytes_ = 0;
};

}  // namespace pfx::importers::godot
