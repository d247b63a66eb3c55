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

bool GasStore::find(uint64_t key, std::string_view extension,
                    const std::function<bool(std::string_view)>& take) {
  return std::ranges::any_of(std::array{cache_.get(), temporary(false)}, [&](const auto* folder) {
    const std::optional<std::string> bytes =
        folder != nullptr ? folder->find(key, extension, kMaxGasBytes) : std::nullopt;
    return bytes && take(*bytes);
  });
}

std::shared_ptr<const GasFrame> GasStore::find(uint64_t key) {
  std::optional<GasFrame> frame;
  find(key, kGasEntry, [&](std::string_view bytes) {
    frame = decode_gas(bytes, key);
    return frame.has_value();
  });
  return frame ? std::make_shared<const GasFrame>(std::move(*frame)) : nullptr;
}

void GasStore::add(uint64_t key, const GasFrame& frame) {
  add(key, kGasEntry, encode_gas(frame, key));
}

void GasStore::add(uint64_t key, std::string_view extension, std::string_view bytes) {
  if (cache_ && cache_->add(key, extension, bytes)) {
    return;
  }
  try {
    if (CacheFolder& folder = *temporary(true); !folder.add(key, extension, bytes)) {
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
