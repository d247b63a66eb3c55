#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "image/encode.hpp"

namespace pfx {

/// Room enough for the zlib stream of any `size` bytes.
size_t deflate_bound(size_t size);

/// Writes a zlib stream and returns its size. `in` must be under 4 GB.
size_t deflate_into(std::span<const uint8_t> in, std::span<uint8_t> out, Compression compression);

/// False unless `in` is a whole zlib stream of just as many bytes as `out` has.
bool inflate_into(std::string_view in, std::span<uint8_t> out);

/// A zlib stream of `count` pieces. It is slower, but needs no room beyond the result's own.
std::string deflate_pieces(int count, const std::function<std::span<const uint8_t>(int)>& piece,
                           Compression compression);

/// Whether a zlib stream is of rows of this many bytes, each starting with this one.
bool rows_start_with(std::string_view stream, size_t row_size, uint8_t first);

}  // namespace pfx
