#include "image/tiff.hpp"

#include "base/diagnostic.hpp"

#ifdef PFX_WITH_TIFF

#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <cstring>

#include "image/pixels.hpp"

namespace pfx {
namespace {

/// A file in memory, behind libtiff's callbacks.
struct TiffBytes {
  std::string_view bytes;
  uint64_t position = 0;

  static TiffBytes& of(thandle_t handle) { return *static_cast<TiffBytes*>(handle); }

  static tmsize_t read(thandle_t handle, void* target, tmsize_t wanted) {
    TiffBytes& file = of(handle);
    const std::string_view part =
        file.bytes.substr(std::min<uint64_t>(file.position, file.bytes.size()), wanted);
    std::memcpy(target, part.data(), part.size());
    file.position += part.size();
    return static_cast<tmsize_t>(part.size());
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    TiffBytes& file = of(handle);
    const uint64_t base = from == SEEK_SET ? 0 : from == SEEK_CUR ? file.position : size(handle);
    return file.position = base + offset;
  }

  static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }
  static tmsize_t write(thandle_t /*handle*/, void* /*source*/, tmsize_t /*size*/) { return -1; }
  static int close(thandle_t /*handle*/) { return 0; }
};

/// libtiff would premultiply straight alpha, which loses the colour of faint pixels. Calling the
/// alpha premultiplied already keeps the stored numbers. Returns whether it really was.
bool keep_stored_numbers(TIFF* tiff) {
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0) {
    return false;
  }
  std::vector<uint16_t> claimed(kinds, kinds + count);
  const bool premultiplied = claimed[0] == EXTRASAMPLE_ASSOCALPHA;
  claimed[0] = EXTRASAMPLE_ASSOCALPHA;
  TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed.data());
  return premultiplied;
}

}  // namespace

Image8 decode_tiff(std::string_view bytes, const std::string& name, int max_side) {
  const auto failure = [&](const std::string& reason) {
    return Error(Failure::input, "cannot read the TIFF image: " + reason, file_location(name));
  };
  // By default they print to stderr.
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  TiffBytes file{bytes};
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
      TIFFClientOpen("", "rm", &file, TiffBytes::read, TiffBytes::write, TiffBytes::seek,
                     TiffBytes::close, TiffBytes::size, nullptr, nullptr),
      TIFFClose);
  uint32_t width = 0;
  uint32_t height = 0;
  if (!tiff || TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) == 0 ||
      TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) == 0 || width == 0 || height == 0) {
    throw failure("it is damaged or cut short");
  }
  if (std::max(width, height) > static_cast<uint32_t>(max_side)) {
    throw failure(
        fmt::format("it is {}x{} pixels, and the limit is {} a side", width, height, max_side));
  }
  const bool premultiplied = keep_stored_numbers(tiff.get());
  // libtiff would flip the image, but not turn it.
  uint16_t orientation = ORIENTATION_TOPLEFT;
  TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation);
  TIFFSetField(tiff.get(), TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  std::vector<uint32_t> packed(size_t{width} * height);
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, packed.data(), ORIENTATION_TOPLEFT,
                                /*stop on error*/ 1) == 0) {
    throw failure("it is damaged, or of a kind that is not supported");
  }
  Image8 image(static_cast<int>(width), static_cast<int>(height));
  std::transform(packed.begin(), packed.end(), image.pixels.begin(), [](uint32_t abgr) {
    const auto byte = [&](int index) { return static_cast<uint8_t>(abgr >> (8 * index)); };
    return Rgba8{byte(0), byte(1), byte(2), byte(3)};
  });
  if (premultiplied) {
    divide_by_alpha(image);
  }
  return upright(std::move(image), orientation);
}

}  // namespace pfx

#else

pfx::Image8 pfx::decode_tiff(std::string_view /*bytes*/, const std::string& name,
                             int /*max_side*/) {
  throw Error(Failure::input,
              "it is a TIFF image, and this pfxrender was built without libtiff "
              "(PFX_WITH_TIFF=OFF); save it as a PNG",
              file_location(name));
}

#endif
