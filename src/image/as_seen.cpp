// What a file says about how its pixels are to be shown.
#include <cmath>

#include "image/color.hpp"
#include "image/decode.hpp"
#include "image/jpeg_segments.hpp"
#include "image/pixels.hpp"

namespace pfx {
namespace {

struct ViewingNotes {
  std::string_view exif;
  double gamma = 0;  ///< of the encoding; 0 for sRGB
};

ViewingNotes png_notes(const std::vector<PngChunk>& chunks) {
  ViewingNotes notes;
  bool has_profile = false;
  for (const PngChunk& chunk : chunks) {
    notes.exif = chunk.type == "eXIf" ? chunk.data : notes.exif;
    notes.gamma = chunk.type == "gAMA" ? from_big_endian(chunk.data) / 1e5 : notes.gamma;
    has_profile = has_profile || chunk.type == "sRGB" || chunk.type == "iCCP";
  }
  // A profile overrides the gamma, and writers put 1 / 2.2 where they mean sRGB.
  notes.gamma = has_profile || std::abs(notes.gamma * 2.2 - 1) < 0.05 ? 0 : notes.gamma;
  return notes;
}

ViewingNotes notes_in(std::string_view bytes) {
  if (const auto chunks = read_png_chunks(bytes)) {
    return png_notes(*chunks);
  }
  if (bytes.starts_with(kJpegSignature)) {
    for (const JpegSegment& segment : read_jpeg_segments(bytes)) {
      if (segment.marker == JpegSegment::kExif && segment.data.starts_with("Exif")) {
        return {segment.data};
      }
    }
  }
  // An extended WebP has a flag for it, and keeps it after the picture.
  const size_t at = bytes.size() > 20 && bytes.substr(8, 8) == "WEBPVP8X" && (bytes[20] & 8) != 0
                        ? bytes.rfind("EXIF")
                        : std::string_view::npos;
  return at < bytes.size() ? ViewingNotes{bytes.substr(std::min(at + 8, bytes.size()))}
                           : ViewingNotes();
}

/// EXIF data is the start of a TIFF file: a byte order, and the place of a table of tags.
uint32_t exif_orientation(std::string_view exif) {
  exif.remove_prefix(exif.starts_with("Exif") ? std::min<size_t>(6, exif.size()) : 0);
  const auto number = [&](size_t at, size_t size) {
    std::string digits(exif.substr(std::min(at, exif.size()), size));
    if (exif.starts_with("II")) {
      std::ranges::reverse(digits);
    }
    return from_big_endian(digits);
  };
  constexpr uint32_t kOrientationTag = 0x112;
  const size_t table = number(4, 4);
  for (size_t i = 0; i < number(table, 2); ++i) {
    if (const size_t entry = table + 2 + 12 * i; number(entry, 2) == kOrientationTag) {
      return number(entry + 8, 2);
    }
  }
  return 1;
}

void convert_to_srgb(Image16& image, double gamma) {
  std::vector<uint16_t> levels(size_t{kFullLevel<uint16_t>} + 1);
  for (size_t i = 0; i < levels.size(); ++i) {
    const double linear = std::pow(from_level(static_cast<uint16_t>(i)), 1 / gamma);
    levels[i] = to_level<uint16_t>(linear_to_srgb(static_cast<float>(linear)));
  }
  for (Rgba16& pixel : image.pixels) {
    pixel = {levels[pixel.r], levels[pixel.g], levels[pixel.b], pixel.a};
  }
}

}  // namespace

Image16 decode_as_seen(std::string_view bytes, const std::string& name, int max_side) {
  Image16 image = decode_image16(bytes, name, max_side);
  const ViewingNotes notes = notes_in(bytes);
  if (notes.gamma > 0) {
    convert_to_srgb(image, notes.gamma);
  }
  return upright(std::move(image), exif_orientation(notes.exif));
}

}  // namespace pfx
