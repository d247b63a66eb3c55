// The folder that the editor has open, and all that the page may do to files. Any thread may use
// it.
#pragma once

#include <mutex>
#include <set>

#include "loader/load.hpp"

namespace pfx {

class Workspace {
 public:
  explicit Workspace(const fs::path& folder);

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// The file that the page calls by a name. Throws an input Error if it lies outside, even by a
  /// link.
  [[nodiscard]] fs::path path_of(const std::string& name) const;
  /// The same, for one that must be a YAML file.
  [[nodiscard]] fs::path scene_path(const std::string& name) const;

  struct Version {
    std::string text;
    std::string stamp;  ///< of its bytes; empty if there is no file
  };

  /// What a scene names outside the folder may then be read too, unless the page wrote that scene.
  Version open(const std::string& name);
  [[nodiscard]] std::string stamp_of(const std::string& name) const;

  /// Returns the new stamp; or nothing, and saves nothing, if the file no longer has the given one.
  /// It keeps its encoding and its permissions.
  std::optional<std::string> save(const std::string& name, const Version& version);

  /// Refuses the files that a scene may not read.
  [[nodiscard]] Assets::Guard guard() const;

 private:
  [[nodiscard]] bool holds(const fs::path& real) const;
  void trust_inputs_of(const fs::path& scene);

  fs::path folder_;
  fs::path real_folder_;
  mutable std::mutex mutex_;
  std::mutex saving_;
  std::set<fs::path> trusted_;
  std::set<std::string> written_;  ///< the stamps of what the page has saved
};

}  // namespace pfx
