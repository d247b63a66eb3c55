#include "gas/store.hpp"

#include "base/diagnostic.hpp"
#include "base/scratch.hpp"

namespace pfx {

CacheFolder* GasStore::temporary(bool makes_it) {
  const std::scoped_lock lock(mutex_);
  if (!temporary_ && makes_it) {
    temporary_.emplace(scratch_.emplace().path(), UINT64_MAX);
  }
  return temporary_ ? &*temporary_ : nullptr;
}

std::shared_ptr<const GasFrame> GasStore::find(uint64_t key) {
  for (const CacheFolder* folder : {cache_.get(), temporary(false)}) {
    const std::optional<std::string> bytes =
        folder != nullptr ? folder->find(key, kGasEntry, kMaxGasBytes) : std::nullopt;
    if (std::optional<GasFrame> frame = bytes ? decode_gas(*bytes, key) : std::nullopt) {
      return std::make_shared<const GasFrame>(std::move(*frame));
    }
  }
  return nullptr;
}

void GasStore::add(uint64_t key, const GasFrame& frame) {
  const std::string bytes = encode_gas(frame, key);
  if (cache_ && cache_->add(key, kGasEntry, bytes)) {
    return;
  }
  try {
    if (CacheFolder& folder = *temporary(true); !folder.add(key, kGasEntry, bytes)) {
      throw Error(Failure::output, folder.trouble() + see_scratch_setting(),
                  file_location(folder.path()));
    }
  } catch (const Error&) {
    if (!cache_) {
      throw;
    }
  }
}

}  // namespace pfx
