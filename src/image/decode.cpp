#include "image/decode.hpp"

#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>

#include "base/diagnostic.hpp"
#include "base/memory.hpp"
#include "image/alpha.hpp"
#include "image/containers.hpp"
#include "image/jpeg_segments.hpp"
#include "image/pixels.hpp"
#include "image/png_chunks.hpp"
#include "image/record.hpp"
#include "image/tiff.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_PSD
// A JPEG may use a table that it never defines, which stb would then read from stale memory.
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace pfx {
namespace {

[[noreturn]] void fail_to_decode(const std::string& name, const std::string& reason) {
  throw Error(Failure::input, "cannot read the image: " + reason, file_location(name));
}

std::string image_words(int width, int height) {
  return fmt::format("an image of {}x{} pixels", width, height);
}

void check_sides(int width, int height, int max_side, const std::string& name) {
  if (width > max_side || height > max_side) {
    fail_to_decode(name, fmt::format("it is {}x{} pixels, and the limit is {} a side", width,
                                     height, max_side));
  }
}

/// The colour that, with this alpha, gave `pixel` over white.
template <class T>
Rgba<T> without_white(const Rgba<T>& pixel) {
  constexpr int64_t kWhite = std::numeric_limits<T>::max();
  const auto own = [&](int64_t mixed) {
    return static_cast<T>(std::max<int64_t>(mixed + pixel.a - kWhite, 0) * kWhite / pixel.a);
  };
  return pixel.a == 0 ? pixel : Rgba<T>{own(pixel.r), own(pixel.g), own(pixel.b), pixel.a};
}

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

/// Of a WebP that is stored as an animation.
void decode_only_frame(const WebPData& data, const std::string& name, Image8& image) {
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  uint8_t* canvas = nullptr;
  if (int time = 0; !decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &time) == 0) {
    fail_to_decode(name, "the file is damaged or cut short");
  }
  if (WebPAnimDecoderHasMoreFrames(decoder.get()) != 0) {
    fail_to_decode(name, "it is an animation");
  }
  std::memcpy(image.pixels.data(), canvas, image.pixels.size() * sizeof(Rgba8));
}

Image8 decode_webp(std::string_view bytes, const std::string& name, int max_side) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) {
    fail_to_decode(name, "its header is damaged");
  }
  check_sides(features.width, features.height, max_side, name);
  Image8 image(features.width, features.height);
  if (features.has_animation != 0) {
    decode_only_frame({data, bytes.size()}, name, image);
    return image;
  }
  if (WebPDecodeRGBAInto(data, bytes.size(), reinterpret_cast<uint8_t*>(image.pixels.data()),
                         image.pixels.size() * 4, image.width * 4) == nullptr) {
    fail_to_decode(name, "the file is damaged or cut short");
  }
  return image;
}

/// stb takes the bytes missing from a TGA for zeros, so count those that its packets need.
bool tga_is_whole(std::string_view bytes, size_t pixels) {
  constexpr size_t kHeaderSize = 18;
  if (bytes.size() < kHeaderSize) {
    return false;
  }
  const auto byte = [&](size_t offset) -> size_t { return static_cast<uint8_t>(bytes[offset]); };
  const size_t map_size = byte(1) * (byte(5) + 256 * byte(6)) * ((byte(7) + 7) / 8);
  const size_t pixel_size = (byte(16) + 7) / 8;
  size_t end = kHeaderSize + byte(0) + map_size;
  if (const bool run_length = byte(2) >= 8; !run_length) {
    return end + pixels * pixel_size <= bytes.size();
  }
  while (pixels > 0 && end < bytes.size()) {
    const size_t count = std::min(byte(end) % 128 + 1, pixels);
    end += 1 + (byte(end) >= 128 ? 1 : count) * pixel_size;
    pixels -= count;
  }
  return pixels == 0 && end <= bytes.size();
}

/// Cameras append further pictures, and even videos.
bool jpeg_is_whole(std::string_view bytes) {
  const std::vector<JpegSegment> segments = read_jpeg_segments(bytes);
  return !segments.empty() && segments.back().marker == JpegSegment::kScan &&
         segments.back().data.find("\xff\xd9") != std::string_view::npos;
}

/// Feeds stb, and notices if it wants more than there is.
struct ByteReader {
  std::string_view left;
  bool ran_out = false;

  static int read(void* self, char* to, int size) {
    ByteReader& reader = *static_cast<ByteReader*>(self);
    reader.ran_out = reader.ran_out || reader.left.empty();
    const auto count = static_cast<int>(reader.left.copy(to, size));
    skip(self, count);
    return count;
  }
  static void skip(void* self, int count) {
    std::string_view& left = static_cast<ByteReader*>(self)->left;
    left.remove_prefix(std::min<size_t>(count, left.size()));
  }
  static int at_end(void* self) { return static_cast<ByteReader*>(self)->left.empty() ? 1 : 0; }

  static constexpr stbi_io_callbacks kCallbacks{read, skip, at_end};
};

template <class T>
Image<T> straight_exr(std::string_view bytes, const std::string& name, int max_side) {
  const ExportSettings settings{.pixel_type = sizeof(T) == 1 ? PixelType::u8 : PixelType::u16};
  Frame frame = export_light(decode_exr(bytes, name, max_side), settings);
  return std::get<Image<T>>(std::move(frame.planes.front().image));
}

/// An encoded image whose header and length have been checked.
class CheckedImage {
 public:
  CheckedImage(std::string_view bytes, const std::string& name, int max_side)
      : data_(reinterpret_cast<const stbi_uc*>(bytes.data())),
        size_(static_cast<int>(bytes.size())),
        name_(name) {
    const bool png = bytes.starts_with(kPngSignature);
    const size_t unpadded = bytes.find_first_not_of('\xff');  // stb allows padding before a JPEG
    const bool jpeg = unpadded > 0 && unpadded < bytes.size() &&
                      bytes.substr(unpadded - 1).starts_with(kJpegSignature);
    const bool psd = bytes.starts_with("8BPS");
    is_lenient_ = bytes.starts_with("BM") || bytes.starts_with("GIF8") || psd;
    const bool named = png || jpeg || is_lenient_;
    if (bytes.size() > INT_MAX) {
      fail_to_decode(name, "the file is over 2 GB");
    }
    if ((png && !read_png_chunks(bytes)) || (psd && !psd_has_pixels(bytes)) ||
        (jpeg && (!jpeg_is_whole(bytes) || !jpeg_tables_fit(bytes)))) {
      fail_to_decode(name, "the file is damaged or cut short");
    }
    if (bytes.starts_with("GIF8") && bytes.find("NETSCAPE2.0") != std::string_view::npos &&
        gif_has_second_frame(bytes)) {
      fail_to_decode(name, "it is an animation");
    }
    int width = 0;
    int height = 0;
    if (png && bytes.substr(12, 4) == "IHDR") {
      // stb would turn down the largest without telling their size.
      width = static_cast<int>(std::min<uint32_t>(from_big_endian(bytes.substr(16, 4)), INT_MAX));
      height = static_cast<int>(std::min<uint32_t>(from_big_endian(bytes.substr(20, 4)), INT_MAX));
    } else if (stbi_info_from_memory(data_, size_, &width, &height, nullptr) == 0) {
      fail_to_decode(name,
                     named ? "its header is damaged, or of a kind that is not supported"
                           : "it is not a PNG, JPEG, WebP, TGA, BMP, GIF, TIFF, PSD or EXR file");
    }
    height = std::abs(height);  // a BMP that starts at the top
    check_sides(width, height, max_side, name);
    what_ = image_words(width, height);
    if (!named && !tga_is_whole(bytes, static_cast<size_t>(width) * height)) {
      fail_to_decode(name, "the file is damaged or cut short");
    }
  }

  [[nodiscard]] bool has_16_bits() const { return stbi_is_16_bit_from_memory(data_, size_) != 0; }

  template <class T>
  [[nodiscard]] Image<T> decode() const {
    const std::optional<PsdParts> psd = split_psd(bytes());
    if (!psd) {
      return decode_by_stb<T>();
    }
    Image<T> image = CheckedImage(psd->color, name_, INT_MAX).decode_by_stb<T>();
    const Image<T> alpha = CheckedImage(psd->alpha, name_, INT_MAX).decode_by_stb<T>();
    std::ranges::transform(image.pixels, alpha.pixels, image.pixels.begin(),
                           [&](Rgba<T> pixel, const Rgba<T>& cover) {
                             pixel.a = cover.r;
                             return psd->is_over_white ? without_white(pixel) : pixel;
                           });
    return image;
  }

 private:
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(data_), static_cast<size_t>(size_)};
  }

  template <class T>
  [[nodiscard]] Image<T> decode_by_stb() const {
    // Apple's CgBI variant of PNG is premultiplied BGRA. The settings are global: set them once.
    [[maybe_unused]] static const bool configured = [] {
      stbi_convert_iphone_png_to_rgb(1);
      stbi_set_unpremultiply_on_load(1);
      return true;
    }();
    int width = 0;
    int height = 0;
    int channels = 0;
    std::unique_ptr<void, decltype(&stbi_image_free)> pixels(nullptr, stbi_image_free);
    ByteReader reader{bytes()};
    const auto load = [&](auto from_memory, auto from_reader) {
      pixels.reset(
          is_lenient_ ? from_reader(&ByteReader::kCallbacks, &reader, &width, &height, &channels, 4)
                      : from_memory(data_, size_, &width, &height, &channels, 4));
    };
    if constexpr (sizeof(T) == 1) {
      load(stbi_load_from_memory, stbi_load_from_callbacks);
    } else {
      load(stbi_load_16_from_memory, stbi_load_16_from_callbacks);
    }
    if (reader.ran_out) {
      fail_to_decode(name_, "the file is damaged or cut short");
    }
    if (!pixels) {
      const char* reason = stbi_failure_reason();
      if (reason != nullptr && std::string_view(reason) == "Out of memory") {
        throw out_of_memory(what_);
      }
      fail_to_decode(name_, reason != nullptr && *reason != 0 ? reason : "the file is damaged");
    }
    if (std::min(width, height) < 1) {
      fail_to_decode(name_, "it has no pixels");
    }
    Image<T> image = while_making(what_, [&] { return Image<T>(width, height); });
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba<T>));
    return image;
  }

  const stbi_uc* data_;
  int size_;
  const std::string& name_;
  bool is_lenient_ = false;  ///< stb takes the missing bytes of this format for zeros
  std::string what_;
};

}  // namespace

Image8 decode_image8(std::string_view bytes, const std::string& name, int max_side) {
  if (is_webp(bytes)) {
    return decode_webp(bytes, name, max_side);
  }
  if (is_tiff(bytes) || is_exr(bytes)) {
    return is_tiff(bytes) ? decode_tiff(bytes, name, max_side)
                          : straight_exr<uint8_t>(bytes, name, max_side);
  }
  const CheckedImage image(bytes, name, max_side);
  // stb would drop the low byte rather than round.
  return image.has_16_bits() ? change_depth<uint8_t>(image.decode<uint16_t>())
                             : image.decode<uint8_t>();
}

Image16 decode_image16(std::string_view bytes, const std::string& name, int max_side) {
  if (is_webp(bytes) || is_tiff(bytes)) {
    return change_depth<uint16_t>(decode_image8(bytes, name, max_side));
  }
  return is_exr(bytes) ? straight_exr<uint16_t>(bytes, name, max_side)
                       : CheckedImage(bytes, name, max_side).decode<uint16_t>();
}

}  // namespace pfx
