#pragma once

#include <string_view>
#include <vector>

#include "image/png_chunks.hpp"

namespace pfx {

constexpr std::string_view kJpegSignature = "\xff\xd8";

struct JpegSegment {
  static constexpr char kExif = '\xe1';
  static constexpr char kScan = '\xda';  ///< its data is all the rest of the file
  static constexpr char kComment = '\xfe';

  char marker;
  std::string_view data;
};

/// Up to the first scan, or as far as the file is whole.
inline std::vector<JpegSegment> read_jpeg_segments(std::string_view bytes) {
  std::vector<JpegSegment> segments;
  // A segment is a marker, then a length that counts itself. Padding may come between two.
  for (size_t at = bytes.find('\xff', 2); at < bytes.size() && at + 4 <= bytes.size();
       at = bytes.find('\xff', at)) {
    const char marker = bytes[at + 1];
    if (marker == '\xff') {
      ++at;
      continue;
    }
    if (marker == JpegSegment::kScan) {
      segments.push_back({marker, bytes.substr(at + 4)});
      break;
    }
    const size_t length = std::max<size_t>(from_big_endian(bytes.substr(at + 2, 2)), 2);
    segments.push_back({marker, bytes.substr(at + 4, length - 2)});
    at += 2 + length;
  }
  return segments;
}

}  // namespace pfx
