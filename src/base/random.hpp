// Counter-based random numbers: each is a pure function of a key and a field's name, so no draw
// depends on how many came before it. Stored goldens depend on every constant here.
#pragma once

#include <cstdint>
#include <string_view>

namespace pfx {

/// SplitMix64's finaliser, a bijection in which each input bit affects each output bit.
constexpr uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// The key of the `number`-th stream below another.
constexpr uint64_t subkey(uint64_t key, uint64_t number) {
  return scramble(key + 0x9e3779b97f4a7c15 * (number + 1));
}

constexpr uint64_t subkey(uint64_t key, std::string_view name) {
  for (const char c : name) {
    key = subkey(key, static_cast<uint8_t>(c));
  }
  return subkey(key, name.size());
}

/// Names what a number is drawn for. Made from a literal, at compile time.
struct Salt {
  uint64_t value;

  consteval Salt(const char* name) : value(subkey(0, name)) {}
  explicit constexpr Salt(uint64_t bits) : value(bits) {}

  /// For the several numbers of one field.
  constexpr Salt operator[](uint64_t index) const { return Salt(subkey(value, index)); }
};

/// Uniform in [0, 1), in steps of 2^-24, so it is exact as a float too.
constexpr double uniform(uint64_t key, Salt salt) {
  return static_cast<int32_t>(scramble(key ^ salt.value) >> 40) * 0x1p-24;
}

}  // namespace pfx
