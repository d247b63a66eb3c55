#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "base/cache_folder.hpp"
#include "base/scratch.hpp"
#include "gas/frame.hpp"

namespace pfx {

/// Frames on disk, each under a key that stands for all that it was made from. Any thread may use
/// it, and several processes may share a cache.
class GasStore {
 public:
  /// What there is no cache for, or the cache cannot take, goes to a temporary folder, which is
  /// made on first use and goes with this object.
  explicit GasStore(std::shared_ptr<CacheFolder> cache = nullptr) : cache_(std::move(cache)) {}

  /// Whether later runs will see what is added.
  [[nodiscard]] bool lasts() const { return cache_ && cache_->trouble().empty(); }

  /// Null if there is none, or it is damaged.
  [[nodiscard]] std::shared_ptr<const GasFrame> find(uint64_t key);
  /// Without a cache, throws an output Error if the frame cannot be kept. With one it never does,
  /// since the run might have had no need of the frame without it.
  void add(uint64_t key, const GasFrame& frame);

  /// The same for the bytes of another solver. `take` says whether they are sound.
  bool find(uint64_t key, std::string_view extension,
            const std::function<bool(std::string_view)>& take);
  void add(uint64_t key, std::string_view extension, std::string_view bytes);

 private:
  /// Null if there is none yet, and none is to be made.
  CacheFolder* temporary(bool makes_it);

  std::shared_ptr<CacheFolder> cache_;
  std::mutex mutex_;
  std::optional<ScratchFolder> scratch_;
  std::optional<CacheFolder> temporary_;
};

}  // namespace pfx
