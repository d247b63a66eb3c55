#pragma once

#include <map>

#include "base/cancellation.hpp"
#include "base/file.hpp"
#include "base/os/system.hpp"
#include "importers/options.hpp"

namespace pfx {

/// Notices changes by polling. Unlike inotify, that needs no special case for a file that is
/// missing, renamed over or behind a link, and it works on network and container mounts.
class Watcher {
 public:
  /// The arguments are scenes or folders; a folder's scenes may come and go.
  Watcher(std::vector<std::string> arguments, ImportOptions import);

  /// Sets the files to watch besides the scenes: those read since the last wait(). A change made
  /// while they were being read counts.
  void follow(const std::vector<fs::path>& inputs);

  [[nodiscard]] bool changed() const { return look() != seen_; }

  /// Returns once something has changed and the writing has paused.
  void wait(const Cancellation& cancellation);

 private:
  using Stamps = std::map<fs::path, os::FileStamp>;

  [[nodiscard]] Stamps look() const;

  std::vector<std::string> arguments_;
  ImportOptions import_;
  std::vector<fs::path> inputs_;
  Stamps seen_;
  int64_t seen_at_ = 0;
};

}  // namespace pfx
