#include "render/particles/depth_order.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace pfx {
namespace {

/// A sortable depth above a serial number, so that comparing two also breaks their tie.
using DepthKey = uint64_t;

/// Below this many keys, comparing them beats counting digits.
constexpr size_t kFewKeys = 512;

/// Orders as the floats do, with -0 equal to 0.
uint32_t sortable_bits(float value) {
  const auto bits = std::bit_cast<uint32_t>(value + 0.0F);
  return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

/// A stable radix sort on the depth, the least significant digit first.
void sort_keys(std::vector<DepthKey>& keys) {
  if (std::ranges::is_sorted(keys)) {
    return;
  }
  if (keys.size() < kFewKeys) {
    std::ranges::sort(keys);
    return;
  }
  constexpr int kDigitBits = 11;
  std::vector<DepthKey> moved(keys.size());
  for (int shift = 32; shift < 64; shift += kDigitBits) {
    const auto digit = [&](DepthKey key) { return key >> shift & ((1U << kDigitBits) - 1); };
    std::array<uint32_t, 1U << kDigitBits> starts{};
    for (const DepthKey key : keys) {
      ++starts[digit(key)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const DepthKey key : keys) {
      moved[starts[digit(key)]++] = key;
    }
    keys.swap(moved);
  }
}

}  // namespace

DrawOrder back_to_front(std::span<const SortSource> sources, const View& view) {
  std::vector<size_t> starts{0};
  for (const SortSource& source : sources) {
    starts.push_back(starts.back() + source.positions.size());
  }
  const auto index_in = [](const SortSource& source, size_t rank) {
    return source.reversed ? source.positions.size() - 1 - rank : rank;
  };
  std::vector<DepthKey> keys;
  keys.reserve(starts.back());
  for (const SortSource& source : sources) {
    for (size_t rank = 0; rank < source.positions.size(); ++rank) {
      const float z = view.vector(source.positions[index_in(source, rank)]).z;
      keys.push_back(DepthKey{sortable_bits(z)} << 32 | keys.size());
    }
  }
  sort_keys(keys);

  DrawOrder order;
  order.indices.reserve(keys.size());
  size_t source = 0;
  for (const DepthKey key : keys) {
    const auto serial = static_cast<uint32_t>(key);
    if (order.runs.empty() || serial < starts[source] || serial >= starts[source + 1]) {
      source = std::ranges::upper_bound(starts, serial) - starts.begin() - 1;
      order.runs.push_back({source, order.indices.size(), 0});
    }
    ++order.runs.back().count;
    order.indices.push_back(
        static_cast<uint32_t>(index_in(sources[source], serial - starts[source])));
  }
  return order;
}

}  // namespace pfx
