// The assets of a Unity project, found through their .meta files.
#pragma once

#include <deque>
#include <unordered_map>

#include "importers/engines/effect.hpp"

namespace pfx::importers::unity {

/// One object of a file, not yet parsed.
struct Section {
  int type = 0;  ///< Unity's class number
  int64_t id = 0;
  bool is_stripped = false;  ///< it only stands for an object of a nested prefab
  std::string_view text;
  Location where;  ///< of its text
};

std::vector<Section> split_sections(const Source& source);

/// {fileID: id, guid: ...}
struct Reference {
  int64_t id = 0;
  std::string guid;  ///< empty within a file

  explicit Reference(const Node* node);
  explicit Reference(const Value& value) : Reference(value.node()) {}
  [[nodiscard]] bool is_built_in() const { return guid.starts_with("0000000000000000"); }
};

class Project {
 public:
  Project(const fs::path& prefab, Assets& assets);

  /// Looks no further than it has to.
  std::optional<fs::path> find(const std::string& guid);
  /// Throws an input Error if it is not a Unity file in text form.
  Source open(const fs::path& file);
  /// The content of an object, below its class's name.
  Node parse(const Section& section);
  /// A material, or the import settings of a file. These last as long as the project.
  const Node& material(const fs::path& file, int64_t id);
  const Node& settings_of(const fs::path& file);

  [[nodiscard]] const fs::path& root() const { return root_; }
  Assets& assets() { return assets_; }
  [[nodiscard]] bool is_linear();
  /// Counts work that is not parsing against the same limit.
  void spend(size_t values, const Location& where);

 private:
  Assets& assets_;
  fs::path root_;  ///< the folder that holds Assets, if there is one
  std::deque<std::pair<fs::path, fs::path>> unsearched_;  ///< each folder, and a part to skip
  std::unordered_map<std::string, fs::path> by_guid_;
  std::map<fs::path, Source> sources_;
  std::map<std::pair<fs::path, int64_t>, Node> parsed_;
  size_t entries_left_ = kMaxProjectEntries;
  size_t values_left_ = kMaxUnityValues;
};

}  // namespace pfx::importers::unity
