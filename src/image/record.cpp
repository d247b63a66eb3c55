#include "image/record.hpp"

#include "image/jpeg_segments.hpp"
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
  for (const JpegSegment& segment : read_jpeg_segments(bytes)) {
    if (segment.marker == JpegSegment::kComment && !segment.data.empty()) {
      return std::string(segment.data);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> read_record(std::string_view bytes) {
  if (bytes.starts_with(kPngSignature)) {
    return png_record(bytes);
  }
  if (bytes.starts_with(kJpegSignature)) {
    return jpeg_record(bytes);
  }
  if (is_exr(bytes)) {
    return exr_record(bytes);
  }
  if (bytes.ends_with(kTgaFooter) && bytes[0] != 0) {
    return std::string(bytes.substr(18, static_cast<uint8_t>(bytes[0])));
  }
  return texture_record(bytes);
}

}  // namespace pfx
