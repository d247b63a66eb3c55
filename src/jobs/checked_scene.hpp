// A scene of a batch, between its check and its turn.
#pragma once

#include "jobs/job.hpp"

namespace pfx {

/// Keeps only what planning needs once it is released, so that a batch of any length takes the
/// memory of one scene.
class CheckedScene {
 public:
  CheckedScene(SceneFile file, ImportOptions import, TakeOptions options, std::vector<Take> takes);

  [[nodiscard]] const fs::path& path() const { return file_.path; }
  /// One for each take. Its frames may be narrowed; its pivot is final only after fit().
  std::vector<SequenceInfo>& infos() { return infos_; }

  /// Its pixels to a unit once it is fitted, if other scenes of its atlas should have the same.
  std::optional<double> scale_to_share(Studio& studio, Job& job, Diagnostics& warnings);
  /// Makes its fitted view so many times as wide. It must have been released.
  void widen(double factor) { widen_ = static_cast<float>(factor); }

  /// Settles the framing, if the scene asks for one.
  void fit(Studio& studio, Job& job, Diagnostics& warnings);
  /// Loaded again if need be, and fitted. Throws an input Error if the files have changed since.
  std::vector<Take>& takes(Studio& studio, Job& job, Diagnostics& warnings);
  void release() { takes_.clear(); }

 private:
  void reload(Job& job);

  SceneFile file_;
  ImportOptions import_;
  TakeOptions options_;
  std::vector<SequenceInfo> infos_;
  std::vector<Take> takes_;
  float widen_ = 1;
};

}  // namespace pfx
