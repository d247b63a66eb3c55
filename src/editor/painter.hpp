// Draws what the page asks to see: first the frame that it shows, and then the rest.
#pragma once

#include <set>

#include "base/os/open_file.hpp"
#include "editor/feed.hpp"
#include "gas/store.hpp"
#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

struct ShowRequest {
  fs::path file;
  std::map<fs::path, std::string> provided;  ///< bytes that stand in for files
  std::string variant;
  std::string pass = "color";
  double time = 0;               ///< of the frame that is showing
  std::set<std::string> hidden;  ///< the labels of things
  bool is_dragging = false;      ///< another is about to follow, so speed counts most
  bool is_thumbnail = false;
};

class Painter {
 public:
  Painter(Studio& studio, Assets::Guard guard);

  /// Tells the feed of the scene, its frames and its problems. Only the studio's thread may call
  /// it. Throws Cancelled.
  void show(const ShowRequest& request, Feed& feed, Cancellation cancellation);

  /// Whether a file that a scene has read has changed since. Any thread may ask.
  [[nodiscard]] bool inputs_changed() const;

 private:
  class Showing;

  /// From the last showing of a file, to make the next one quicker.
  struct Memory {
    fs::path file;
    std::optional<Framing> framing;
    double frame_seconds = 0;  ///< that one frame at full size takes
  };

  Studio& studio_;
  Assets::Guard guard_;
  ScratchFolder scratch_;
  std::shared_ptr<GasStore> solves_;
  std::shared_ptr<AssetCache> assets_ = std::make_shared<AssetCache>();
  Memory last_;
  mutable std::mutex mutex_;
  std::map<fs::path, os::FileStamp> inputs_;
};

}  // namespace pfx
