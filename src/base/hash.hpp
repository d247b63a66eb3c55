// Fingerprints of data (XXH3, 64 bits). Stored in golden records and frames, so they never change.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace pfx {

/// Pass an earlier hash as the seed to chain them.
uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0);

/// T must have no padding.
template <class T>
uint64_t hash_values(std::span<const T> values, uint64_t seed = 0) {
  static_assert(std::is_trivially_copyable_v<T>);
  return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, seed);
}

/// Sixteen lower-case digits.
std::string to_hex(uint64_t hash);

}  // namespace pfx
