// --watch: doing a command's work again whenever one of its inputs is saved.
#pragma once

#include <array>

#include "cli/run.hpp"

namespace pfx {

/// Notices changes by polling. Unlike inotify, that needs no special case for a file that is
/// missing, renamed over or behind a link, and it works on network and container mounts.
class Watcher {
 public:
  /// The arguments are scenes or folders; a folder's scenes may come and go.
  explicit Watcher(std::vector<std::string> arguments);

  /// Sets the files to watch besides the scenes: those read since the last wait(). A change made
  /// while they were being read counts.
  void follow(const std::vector<fs::path>& inputs);

  [[nodiscard]] bool changed() const { return look() != seen_; }

  /// Returns once something has changed and the writing has paused.
  void wait();

 private:
  /// The time of the last change in nanoseconds, the inode and the size; zeros if it is missing.
  using Stamp = std::array<int64_t, 3>;
  using Stamps = std::map<fs::path, Stamp>;

  [[nodiscard]] Stamps look() const;

  std::vector<std::string> arguments_;
  std::vector<fs::path> inputs_;
  Stamps seen_;
  int64_t seen_at_ = 0;
};

Option watch_option(bool& watch);

/// Does the work and returns its exit code. With `watch`, does it again after every change,
/// whatever mistakes it meets, until the process is interrupted.
int run_watched(bool watch, const std::vector<std::string>& scenes, bool strict,
                const std::function<void(Run&)>& work);

}  // namespace pfx
