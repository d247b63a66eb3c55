#pragma once

#include "jobs/job.hpp"
#include "jobs/watcher.hpp"
#include "output/preview/page.hpp"

namespace pfx {

/// Below 1, and such that the drafts together have few enough pixels to be drawn in a moment.
double gas_draft_scale(std::span<const Take> drafts);

/// Gives a take an alpha that a browser can show, and ranges for these planes.
void prepare_for_page(Studio& studio, Take& take, const std::vector<PlaneKind>& data, double scale);

/// Makes the page of one scene, once or after each change.
class Previewer {
 public:
  /// `output` is the page, its folder, or empty. Throws an input Error.
  Previewer(SceneRequest scene, const fs::path& output, Studio& studio);

  [[nodiscard]] const fs::path& page() const { return page_; }

  /// Writes a page that needs no other file, unless the job fails.
  void write_once(Job& job);

  /// Brings a page that follows changes up to date. Gives up as soon as the watcher sees another.
  void update(Job& job, Watcher& watcher, const std::function<void()>& on_draft);

 private:
  /// Empty if there is a mistake. A scene with volumes also gets drafts, whose gas is coarse.
  std::vector<Take> load(Job& job, std::vector<Take>* drafts = nullptr) const;
  void show(std::vector<Take>& takes, std::vector<Take>& drafts, Job& job,
            const std::function<void()>& on_draft);
  Preview render(const std::vector<Take>& takes, double scale, Job& job);
  void claim(std::vector<fs::path> files, Job& job) const;
  void stop_if_superseded() const;

  SceneRequest scene_;
  fs::path page_;
  bool is_named_;  ///< the command line spells the page out
  Studio& studio_;
  std::optional<LivePreview> live_;
  const Watcher* watcher_ = nullptr;
  double full_seconds_ = 0;  ///< that the last rendering at full size took
};

}  // namespace pfx
