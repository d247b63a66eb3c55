// The Bake button: `pfxrender sheet`, on a thread of its own.
#pragma once

#include <thread>

#include "editor/feed.hpp"
#include "editor/workspace.hpp"
#include "render/studio.hpp"

namespace pfx {

/// Each but the first two is empty unless it is to overrule the scene.
struct BakeChoices {
  fs::path scene;
  fs::path output;
  std::string size;
  std::string grid;
  std::string passes;
  std::string engine;
  bool fit = false;

  /// The command that does the same, for this system's shell.
  [[nodiscard]] std::string command() const;
};

class Baker {
 public:
  Baker(DeviceChoice device, int jobs, Assets::Guard guard)
      : device_(device), jobs_(jobs), guard_(std::move(guard)) {}
  Baker(const Baker&) = delete;
  ~Baker() { stop(); }

  /// Stops any bake that is still running.
  void start(const BakeChoices& choices, const std::shared_ptr<Feed>& feed);
  void stop();

 private:
  DeviceChoice device_;
  int jobs_;
  Assets::Guard guard_;
  std::recursive_mutex mutex_;
  std::shared_ptr<Feed> feed_;
  std::jthread thread_;
};

}  // namespace pfx
