// The page that plays an effect in a browser.
#pragma once

#include <mutex>
#include <thread>

#include "output/preview/clip.hpp"

namespace pfx {

struct Preview {
  std::vector<PreviewClip> clips;
  /// Tells one rendering from another.
  std::string version;
  /// Rendered small, to be shown until the real frames are ready.
  bool draft = false;
};

/// A clip, and a list of problems, as the page's scripts take them.
std::string clip_json(const PreviewClip& clip);
std::string problems_json(const std::vector<Diagnostic>& problems);

/// The parts of a page whose slots are written as @NAME@. A slot that is not given names a file of
/// the player.
std::vector<std::string_view> fill_page(
    std::string_view page, const std::map<std::string_view, std::string_view>& slots = {});

/// Writes a page that needs no other file.
void write_preview(const fs::path& page, const Preview& preview,
                   const std::vector<Diagnostic>& problems);

/// A page that follows changes while it is open. A file:// page may not read files, but it may run
/// scripts, so it polls a small script beside it that says when to load a large one. Those two are
/// removed with this object; the page still plays without them. A killed process leaves them, so
/// the small one is also written anew each second.
class LivePreview {
 public:
  explicit LivePreview(fs::path page);

  /// The page and its two scripts.
  [[nodiscard]] std::vector<fs::path> files() const;

  /// Of the frames that are showing.
  [[nodiscard]] const std::string& version() const { return version_; }

  /// Replaces the frames. A draft is not kept in the page itself.
  void show(const Preview& preview, const std::vector<Diagnostic>& problems);
  /// Leaves the last frames showing, an earlier run's if need be, under these problems.
  void report(const std::vector<Diagnostic>& problems);
  /// Until the next of those two.
  void say_working();

 private:
  /// Takes over the scripts' names, once there is a page for them.
  void start();
  void write_status();

  fs::path page_;
  std::string version_;
  std::optional<Transient> status_;
  std::optional<Transient> frames_;
  std::mutex mutex_;
  std::string status_json_;
  std::jthread heartbeat_;
};

}  // namespace pfx
