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

/// Whether no Huffman table, before a scan or between two, has more than 256 symbols. stb_image
/// does not check that, and would write past its arrays.
inline bool jpeg_tables_fit(std::string_view bytes) {
  constexpr size_t kTableHead = 17;  // its number, and how many codes it has of each length
  for (size_t at = bytes.find('\xff', 2); at < bytes.size() && at + 4 <= bytes.size();
       at = bytes.find('\xff', at)) {
    const auto marker = static_cast<uint8_t>(bytes[at + 1]);
    if (marker == 0xd9) {
      break;
    }
    // Padding, a scan's own 0xff and a restart have no length.
    const bool is_bare = marker == 0xff || marker == 0 || (marker >= 0xd0 && marker <= 0xd8);
    const size_t end = at + (is_bare ? 1 : 2 + from_big_endian(bytes.substr(at + 2, 2)));
    for (size_t table = at + 4; marker == 0xc4 && table < std::min(end, bytes.size());) {
      size_t symbols = 0;
      for (const char count : bytes.substr(table + 1, kTableHead - 1)) {
        symbols += static_cast<uint8_t>(count);
      }
      if (symbols > 256) {
        return false;
      }
      table += kTableHead + symbols;
    }
    at = end;
  }
  return true;
}

}  // namespace pfx
