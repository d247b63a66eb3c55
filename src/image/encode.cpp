#include "image/encode.hpp"

#include <fmt/core.h>

#include <cassert>
#include <memory>

#include "base/diagnostic.hpp"
#include "image/alpha.hpp"
#include "image/deflate.hpp"
#include "image/pixels.hpp"
#include "image/png_chunks.hpp"
#include "image/record.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace pfx {
namespace {

template <class T>
void check_encodable(const Image<T>& image) {
  if (image.pixels.size() * sizeof(Rgba<T>) > kMaxEncodedBytes) {
    throw Error(Failure::input, fmt::format("an image of {}x{} at {} bits is too large for a file",
                                            image.width, image.height, 8 * sizeof(T)));
  }
}

void append_to_string(void* context, void* data, int size) {
  static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
}

/// Past this, a filtered copy would be much of the program's memory.
constexpr size_t kLargestAtOnce = size_t{512} << 20;

/// Filters and compresses rows of bytes. The Up filter suits soft shapes, costs next to nothing,
/// and ignores the size of a pixel.
std::string compress_rows(const void* rows, size_t row_bytes, int height, Compression compression) {
  const bool is_at_once = row_bytes * height <= kLargestAtOnce;
  const size_t size = (1 + row_bytes) * (is_at_once ? height : 1);
  const auto filtered = std::make_unique_for_overwrite<uint8_t[]>(size);
  const auto filter = [&](int y) -> std::span<const uint8_t> {
    const uint8_t* row = static_cast<const uint8_t*>(rows) + y * row_bytes;
    uint8_t* out = &filtered[is_at_once ? y * (1 + row_bytes) : 0];
    out[0] = 2;
    if (y == 0) {
      std::copy_n(row, row_bytes, out + 1);
    } else {
      std::transform(row, row + row_bytes, row - row_bytes, out + 1, std::minus<uint8_t>());
    }
    return {out, 1 + row_bytes};
  };
  if (!is_at_once) {
    return deflate_pieces(height, filter, compression);
  }
  for (int y = 0; y < height; ++y) {
    filter(y);
  }
  const auto stream = std::make_unique_for_overwrite<uint8_t[]>(deflate_bound(size));
  return {reinterpret_cast<const char*>(stream.get()),
          deflate_into({filtered.get(), size}, {stream.get(), deflate_bound(size)}, compression)};
}

std::string png_file(std::string file, std::string_view data, const std::string& record) {
  if (!record.empty()) {
    append_png_chunk(file, "tEXt", std::string(kRecordKey) + '\0' + record);
  }
  append_png_chunk(file, "IDAT", data);
  append_png_chunk(file, "IEND", "");
  return file;
}

/// What is clear takes the palette's clear entry or, if it has none, one after its last.
std::string indexed_png(const Image8& image, const EncodeOptions& options) {
  std::vector<Rgba8> palette = options.palette;
  if (palette.size() < 256 && std::ranges::count(palette, 0, &Rgba8::a) == 0) {
    palette.push_back({palette[0].r, palette[0].g, palette[0].b, 0});
  }
  std::vector<uint8_t> indices(image.pixels.size());
  auto entry = palette.begin();
  for (size_t i = 0; i < indices.size(); ++i) {
    const Rgba8& pixel = image.pixels[i];
    const auto matches = [&](const Rgba8& other) {
      return pixel.a == 0 ? other.a == 0 : other == pixel;
    };
    entry = i > 0 && matches(*entry) ? entry : std::ranges::find_if(palette, matches);
    if (entry == palette.end()) {
      throw Error(Failure::input,
                  "an indexed PNG has no room for transparency beside 256 colours; take one out of "
                  "the 'palette'");
    }
    indices[i] = static_cast<uint8_t>(entry - palette.begin());
  }
  return png_file(indexed_png_header(image.width, image.height, palette),
                  compress_rows(indices.data(), image.width, image.height, options.compression),
                  options.record);
}

}  // namespace

std::string png_pixel_data(const Image8& image, bool has_alpha, Compression compression) {
  check_encodable(image);
  if (has_alpha) {
    return compress_rows(image.pixels.data(), image.width * 4, image.height, compression);
  }
  const auto rows = std::make_unique_for_overwrite<uint8_t[]>(image.pixels.size() * 3);
  drop_alpha(image.pixels, rows.get());
  return compress_rows(rows.get(), image.width * 3, image.height, compression);
}

std::string encode_png(const Image8& image, const EncodeOptions& options) {
  if (!options.palette.empty()) {
    return indexed_png(image, options);
  }
  const bool has_alpha = !is_opaque(image);
  return png_file(png_header(image.width, image.height, 8, has_alpha, options.is_color),
                  png_pixel_data(image, has_alpha, options.compression), options.record);
}

std::string encode_png(const Image16& image, const EncodeOptions& options) {
  check_encodable(image);
  const bool has_alpha = !is_opaque(image);
  const int channels = has_alpha ? 4 : 3;
  std::vector<uint8_t> rows(image.pixels.size() * channels * 2);
  uint8_t* out = rows.data();
  for (const Rgba16& pixel : image.pixels) {
    const uint16_t samples[] = {pixel.r, pixel.g, pixel.b, pixel.a};
    for (const uint16_t sample : std::span(samples, channels)) {
      *out++ = static_cast<uint8_t>(sample >> 8);
      *out++ = static_cast<uint8_t>(sample);
    }
  }
  return png_file(
      png_header(image.width, image.height, 16, has_alpha, options.is_color),
      compress_rows(rows.data(), image.width * channels * 2, image.height, options.compression),
      options.record);
}

std::string encode_tga(const Image8& image, const EncodeOptions& options) {
  if (options.record.size() > kMaxRecordSize) {
    throw Error(Failure::input, "this frame's record is too long for a TGA file; use PNG");
  }
  check_encodable(image);
  std::string file;
  stbi_write_tga_to_func(append_to_string, &file, image.width, image.height, 4,
                         image.pixels.data());
  constexpr size_t kHeaderSize = 18;  // its first byte is the size of the ID that follows it
  file[0] = static_cast<char>(options.record.size());
  file.insert(kHeaderSize, options.record);
  file += kTgaFooter;
  return file;
}

std::string encode_jpeg(const Image8& image, const EncodeOptions& options) {
  check_encodable(image);
  std::string file;
  stbi_write_jpg_to_func(append_to_string, &file, image.width, image.height, 4, image.pixels.data(),
                         options.quality);
  if (!options.record.empty()) {
    const size_t after_jfif = 4 + from_big_endian(std::string_view(file).substr(4, 2));
    const auto length = static_cast<uint32_t>(options.record.size() + 2);
    file.insert(after_jfif, "\xff\xfe" + big_endian(length, 2) + options.record);
  }
  return file;
}

}  // namespace pfx
