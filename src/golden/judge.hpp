// Judges one scene against its goldens, and updates them.
#pragma once

#include "base/paths.hpp"
#include "golden/folder.hpp"
#include "golden/shots.hpp"

namespace pfx {

/// What the command line asks for. It wins over a scene's `golden:` block.
struct RunThresholds {
  std::optional<int> tolerance;
  std::optional<int> max_pixels;
  bool exact = false;

  [[nodiscard]] Thresholds over(const GoldenBlock& scene) const;
};

struct TestSettings {
  TakeOptions takes;
  RunThresholds thresholds;
  bool update = false;
  bool pictures = false;  ///< keep what the HTML report shows
};

std::string driver_name(Studio& studio);

/// Fills in the case, and adds the scene to the coverage. An update replaces the scene's files
/// together, or none of them. Throws an Error if the scene or a golden cannot be read.
void test_scene(Studio& studio, const SceneSource& source, const GoldenFolder& folder,
                const TestSettings& settings, Coverage& coverage, FileLedger& files, Case& result,
                Diagnostics& warnings);

/// The scenes that any of the filters selects, or all if there is none. A filter is a scene's whole
/// name; failing that, a part of names, or a pattern with `*`, `?` or `[]` for whole names. Throws
/// an input Error for one that selects nothing.
std::vector<SceneFile> select_scenes(const std::vector<SceneFile>& scenes,
                                     const std::vector<std::string>& filters);

}  // namespace pfx
