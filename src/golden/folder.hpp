// The folder of goldens: which scene has which name in it, and which files belong to none.
#pragma once

#include <set>

#include "golden/record.hpp"
#include "pipeline/source.hpp"

namespace pfx {

/// Kept inside each golden PNG, so that --prune knows it from a file that someone else put there.
constexpr std::string_view kGoldenTag = "golden";

struct Orphan {
  fs::path path;
  bool ours = false;  ///< `test` wrote it, so it may remove it
};

/// What a run has learnt about the files that should exist. Names are relative to the folder.
struct Coverage {
  std::vector<SceneFile> scenes;  ///< all that were found, selected or not
  bool from_folders = false;      ///< they are the whole of some folders, not a hand-picked few
  std::set<std::string> tested;   ///< the scenes that ran to their end
  std::map<std::string, std::string> images;  ///< what those rendered, and which of them did
};

class GoldenFolder {
 public:
  /// Lists the folder, which need not exist, and reads its records. Throws an input Error.
  explicit GoldenFolder(fs::path root);

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] fs::path record_path(const std::string& name) const;
  /// As it was when the folder was opened. Nothing if it is missing or damaged.
  [[nodiscard]] std::optional<GoldenRecord> record(const std::string& name) const;
  /// A scene's file as its record names it.
  [[nodiscard]] std::string source_of(const SceneFile& scene) const;

  /// The files that have a record, by their real names.
  [[nodiscard]] std::set<fs::path> recorded_sources() const;

  /// Gives each scene a name of its own, and drops repeats of one file. A scene keeps the name
  /// under which it is recorded, so that it can be tested alone. Others that share a name get their
  /// folders put before it.
  [[nodiscard]] std::vector<SceneFile> name_scenes(std::vector<SceneFile> scenes) const;

  /// The images and records that belong to no scene. What may belong to a scene that did not run is
  /// not among them.
  [[nodiscard]] std::vector<Orphan> orphans(const Coverage& coverage) const;

  /// Every record and image that was there.
  [[nodiscard]] std::vector<fs::path> files() const;

  /// Also removes the subfolders that this leaves empty. Throws an output Error.
  void remove(const Orphan& orphan) const;

 private:
  [[nodiscard]] fs::path recorded_source(const std::string& name) const;
  [[nodiscard]] std::set<std::string> unseen_scenes(const Coverage& coverage) const;

  fs::path root_;
  std::vector<std::string> images_;
  std::map<std::string, std::optional<GoldenRecord>> records_;  ///< by scene name
};

}  // namespace pfx
