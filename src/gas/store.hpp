#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "base/cache_folder.hpp"
#include "gas/frame.hpp"

namespace pfx {

/// Frames on disk, each under a key that stands for all that it was made from. Any thread may use
/// it, and several processes may share a folder.
class GasStore {
 public:
  /// In a temporary folder, which is made on first use and goes with this object.
  GasStore() = default;
  explicit GasStore(std::shared_ptr<CacheFolder> folder)
      : folder_(std::move(folder)), lasts_(true) {}

  /// Whether later runs will see it.
  [[nodiscard]] bool lasts() const { return lasts_; }

  /// Null if there is none, or it is damaged.
  [[nodiscard]] std::shared_ptr<const GasFrame> find(uint64_t key);
  /// Throws an output Error.
  void add(uint64_t key, const GasFrame& frame);

 private:
  /// Null if there is none yet, and none is to be made.
  CacheFolder* folder(bool makes_it);

  std::mutex mutex_;
  std::optional<Transient> scratch_;
  std::shared_ptr<CacheFolder> folder_;
  bool lasts_ = false;
};

}  // namespace pfx
