#include "assets/asset_cache.hpp"

#include <algorithm>

#include "base/paths.hpp"

namespace pfx {

const DecodedAsset* AssetCache::find(const fs::path& file) {
  const auto found =
      std::ranges::find(entries_, real_name(file), &std::pair<fs::path, DecodedAsset>::first);
  if (found == entries_.end()) {
    return nullptr;
  }
  entries_.splice(entries_.begin(), entries_, found);
  return &found->second;
}

void AssetCache::add(const fs::path& file, DecodedAsset asset, size_t scene_bytes) {
  constexpr size_t kLeastBudget = size_t{8} << 20;
  budget_ = std::max({budget_, scene_bytes, kLeastBudget});
  entries_.emplace_front(real_name(file), std::move(asset));
  size_t total = 0;
  entries_.remove_if([&](const auto& entry) { return (total += entry.second.bytes) > budget_; });
}

}  // namespace pfx
