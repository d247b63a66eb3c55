#include "image/record.hpp"

#include "image/png_chunks.hpp"

namespace pfx {
namespace {

std::optional<std::string> png_record(std::string_view bytes) {
  const std::string key = std::string(kRecordKey) + '\0';
  for (const PngChunk& chunk : read_png_chunks(bytes).value_or(std::vector<PngChunk>{})) {
    if (chunk.type == "tEXt" && chunk.data.starts_with(key)) {
      return std::string(chunk.data.substr(key.size()));
    }
  }
  return std::nullopt;
}

std::optional<std::string> jpeg_record(std::string_view bytes) {
  if (!bytes.ends_with("\xff\xd9")) {
    return std::nullopt;
  }
  // A segment is a marker, then a length that counts itself.
  for (size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xff';) {
    const size_t length = from_big_endian(bytes.substr(at + 2, 2));
    if (bytes[at + 1] == '\xfe' && length > 2) {
      return std::string(bytes.substr(at + 4, length - 2));
    }
    at += 2 + length;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> read_record(std::string_view bytes) {
  if (bytes.starts_with(kPngSignature)) {
    return png_record(bytes);
  }
  if (bytes.starts_with("\xff\xd8")) {
    return jpeg_record(bytes);
  }
  if (is_exr(bytes)) {
    return exr_record(bytes);
  }
  if (bytes.ends_with(kTgaFooter) && bytes[0] != 0) {
    return std::string(bytes.substr(18, static_cast<uint8_t>(bytes[0])));
  }
  return std::nullopt;
}

}  // namespace pfx
