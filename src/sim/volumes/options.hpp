#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace pfx {

class GasStore;

struct VolumeOptions {
  /// Where solved frames may be; by default a temporary folder.
  std::shared_ptr<GasStore> store;
  /// The same gas will be asked for again, so each frame is worth storing.
  bool keeps_frames = false;
  std::optional<int> max_resolution;
  /// Solves so coarsely that it takes a moment, for a first look or an estimate.
  bool is_draft = false;
  /// Hears of each tick that is solved, on any thread, with the share of the work that is done.
  std::function<void(const std::string& volume, double done)> progress;
};

}  // namespace pfx
