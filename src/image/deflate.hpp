#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "image/encode.hpp"

namespace pfx {

/// Room enough for the zlib stream of any `size` bytes.
size_t deflate_bound(size_t size);

/// Writes a zlib stream and returns its size. `in` must be under 4 GB.
size_t deflate_into(std::span<const uint8_t> in, std::span<uint8_t> out, Compression compression);

}  // namespace pfx
