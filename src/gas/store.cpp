#include "gas/store.hpp"

namespace pfx {

CacheFolder* GasStore::folder(bool makes_it) {
  const std::scoped_lock lock(mutex_);
  if (!folder_ && makes_it) {
    folder_ =
        std::make_shared<CacheFolder>(scratch_.emplace(make_scratch_folder()).path(), UINT64_MAX);
  }
  return folder_.get();
}

std::shared_ptr<const GasFrame> GasStore::find(uint64_t key) {
  const CacheFolder* kept = folder(false);
  const std::optional<std::string> bytes =
      kept != nullptr ? kept->find(key, kGasEntry, kMaxGasBytes) : std::nullopt;
  std::optional<GasFrame> frame = bytes ? decode_gas(*bytes, key) : std::nullopt;
  return frame ? std::make_shared<const GasFrame>(std::move(*frame)) : nullptr;
}

void GasStore::add(uint64_t key, const GasFrame& frame) {
  folder(true)->add(key, kGasEntry, encode_gas(frame, key));
}

}  // namespace pfx
