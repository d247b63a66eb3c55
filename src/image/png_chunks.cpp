#include "image/png_chunks.hpp"

#include <libdeflate.h>

namespace pfx {

std::optional<std::vector<PngChunk>> read_png_chunks(std::string_view bytes) {
  if (!bytes.starts_with(kPngSignature)) {
    return std::nullopt;
  }
  bytes.remove_prefix(kPngSignature.size());
  constexpr size_t kOverhead = 12;  // length, type and checksum
  std::vector<PngChunk> chunks;
  while (bytes.size() >= kOverhead) {
    const size_t size = from_big_endian(bytes.substr(0, 4));
    if (size > bytes.size() - kOverhead) {
      break;
    }
    const std::string_view type = bytes.substr(4, 4);
    if (png_checksum(bytes.substr(4, 4 + size)) == from_big_endian(bytes.substr(8 + size, 4))) {
      chunks.push_back({type, bytes.substr(8, size)});
    } else if (const bool critical = type[0] < 'a'; critical) {
      break;
    }
    if (type == "IEND") {
      return chunks;
    }
    bytes.remove_prefix(kOverhead + size);
  }
  return std::nullopt;
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
  file.reserve(file.size() + data.size() + 32);  // with room for IEND, to spare a second copy
  file += big_endian(static_cast<uint32_t>(data.size()));
  const size_t start = file.size();
  file += type;
  file += data;
  file += big_endian(png_checksum(std::string_view(file).substr(start)));
}

namespace {

std::string header_of_type(int width, int height, int bit_depth, int color_type, bool is_color) {
  std::string file(kPngSignature);
  append_png_chunk(file, "IHDR",
                   big_endian(width) + big_endian(height) + big_endian(bit_depth, 1) +
                       big_endian(color_type, 1) + big_endian(0, 3));
  if (is_color) {
    append_png_chunk(file, "sRGB", big_endian(0, 1));  // perceptual intent
  }
  return file;
}

}  // namespace

std::string png_header(int width, int height, int bit_depth, bool has_alpha, bool is_color) {
  return header_of_type(width, height, bit_depth, has_alpha ? 6 : 2, is_color);
}

std::string indexed_png_header(int width, int height, std::span<const Rgba8> palette) {
  std::string colors;
  std::string alphas;
  for (const Rgba8& entry : palette) {
    colors += big_endian(entry.r << 16 | entry.g << 8 | entry.b, 3);
    alphas += static_cast<char>(entry.a);
  }
  std::string file = header_of_type(width, height, 8, 3, true);
  append_png_chunk(file, "PLTE", colors);
  if (alphas.find('\0') != std::string::npos) {
    append_png_chunk(file, "tRNS", alphas);
  }
  return file;
}

std::string big_endian(uint32_t value, int size) {
  std::string bytes;
  for (int i = size - 1; i >= 0; --i) {
    bytes += static_cast<char>(value >> (8 * i));
  }
  return bytes;
}

uint32_t from_big_endian(std::string_view bytes) {
  uint32_t value = 0;
  for (const char byte : bytes) {
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return value;
}

uint32_t png_checksum(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace pfx
