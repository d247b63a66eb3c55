#include "gas/store.hpp"

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"

namespace pfx {

fs::path GasStore::file_of(uint64_t key, bool makes_folder) {
  const std::scoped_lock lock(mutex_);
  if (folder_.empty() && makes_folder) {
    folder_ = scratch_.emplace(make_scratch_folder()).path();
  }
  return folder_.empty() ? fs::path() : folder_ / (to_hex(key) + ".gas");
}

std::shared_ptr<const GasFrame> GasStore::find(uint64_t key) {
  const fs::path file = file_of(key, false);
  if (std::error_code error; !fs::is_regular_file(file, error)) {
    return nullptr;
  }
  try {
    std::optional<GasFrame> frame = decode_gas(read_file(file, kMaxGasBytes), key);
    return frame ? std::make_shared<const GasFrame>(std::move(*frame)) : nullptr;
  } catch (const Error&) {
    return nullptr;  // it is made again, and add() says so if it cannot be replaced
  }
}

void GasStore::add(uint64_t key, const GasFrame& frame) {
  write_file(file_of(key, true), encode_gas(frame, key));
}

}  // namespace pfx
