#pragma once

#include <string>

#include "image/planes.hpp"

namespace pfx {

enum class Compression { fast, small };

struct TextureFormat;

/// For DDS and KTX2.
struct TextureOptions {
  const TextureFormat* format = nullptr;
  AlphaUse alpha = AlphaUse::straight;
  int levels = INT32_MAX;  ///< the most mip levels, with the full size
  int jobs = 1;
};

struct EncodeOptions {
  Compression compression = Compression::fast;
  bool is_color = true;  ///< tag the file as sRGB; false for data
  std::string record;    ///< one line of ASCII to keep inside the file, if not empty
  /// If not empty, an 8-bit PNG is indexed, with these entries. Each pixel is one of them, or
  /// clear.
  std::vector<Rgba8> palette{};
  int quality = 90;  ///< of JPEG, 1 to 100
  TextureOptions texture{};
};

/// The longest record: what TGA's image ID field holds.
constexpr size_t kMaxRecordSize = 255;

/// The most pixel bytes in one file. The encoders count in 32 bits.
constexpr size_t kMaxEncodedBytes = size_t{3} << 29;

/// The bytes of a file. Safe to call from several threads at once.
/// A PNG whose pixels are all opaque has no alpha channel.
std::string encode_png(const Image8& image, const EncodeOptions& options = {});
std::string encode_png(const Image16& image, const EncodeOptions& options = {});
std::string encode_tga(const Image8& image, const EncodeOptions& options = {});
/// Alpha is ignored.
std::string encode_jpeg(const Image8& image, const EncodeOptions& options = {});
/// Half floats.
std::string encode_exr(const ImageF& image, const EncodeOptions& options = {});
/// These need a `texture.format`, and DDS one that Direct3D has.
std::string encode_dds(const Image8& image, const EncodeOptions& options);
std::string encode_ktx2(const Image8& image, const EncodeOptions& options);

/// What a PNG's IDAT chunk, or an APNG's fdAT, holds.
std::string png_pixel_data(const Image8& image, bool has_alpha, Compression compression);

}  // namespace pfx
