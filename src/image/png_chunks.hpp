// The container that PNG and APNG share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.hpp"

namespace pfx {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

struct PngChunk {
  std::string_view type;
  std::string_view data;
};

/// The chunks of a file up to IEND; nothing if it is not a PNG, is cut short or is damaged.
/// As in libpng, an ancillary chunk with a wrong checksum is only left out.
std::optional<std::vector<PngChunk>> read_png_chunks(std::string_view bytes);

void append_png_chunk(std::string& file, std::string_view type, std::string_view data);

/// The signature, IHDR and, for colour, the chunks that declare sRGB.
std::string png_header(int width, int height, int bit_depth, bool has_alpha, bool is_color);

/// The same for 8-bit indices, with the chunks of the palette.
std::string indexed_png_header(int width, int height, std::span<const Rgba8> palette);

/// The low `size` bytes of a number, the most significant first.
std::string big_endian(uint32_t value, int size = 4);
uint32_t from_big_endian(std::string_view bytes);

uint32_t png_checksum(std::string_view bytes);

}  // namespace pfx
