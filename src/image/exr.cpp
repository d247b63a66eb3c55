#include <fmt/core.h>
#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "base/diagnostic.hpp"
#include "image/decode.hpp"
#include "image/encode.hpp"
#include "image/record.hpp"

namespace pfx {
namespace {

template <class T>
T exr_number(std::string_view bytes, size_t offset) {
  T value = 0;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

const unsigned char* exr_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

struct ExrHeader : EXRHeader {
  explicit ExrHeader(std::string_view bytes) : EXRHeader() {
    InitEXRHeader(this);
    EXRVersion version;
    valid = ParseEXRVersionFromMemory(&version, exr_data(bytes), bytes.size()) == TINYEXR_SUCCESS &&
            ParseEXRHeaderFromMemory(this, &version, exr_data(bytes), bytes.size(), nullptr) ==
                TINYEXR_SUCCESS;
  }
  ExrHeader(const ExrHeader&) = delete;
  ~ExrHeader() { FreeEXRHeader(this); }

  bool valid;
};

/// Whether the last block of scan lines, as the offset table gives it, ends with the file.
bool exr_is_whole(std::string_view bytes, const EXRHeader& header) {
  constexpr int kLinesPerBlock = 16;  // with ZIP compression
  const int64_t last = (int64_t{header.data_window.max_y} - header.data_window.min_y);
  const size_t entry = 8 + header.header_len + static_cast<size_t>(last / kLinesPerBlock) * 8;
  if (last < 0 || entry + 8 > bytes.size()) {
    return false;
  }
  const auto block = exr_number<uint64_t>(bytes, entry);  // a line number, a size, the data
  return block <= bytes.size() - 8 &&
         block + 8 + exr_number<uint32_t>(bytes, block + 4) == bytes.size();
}

}  // namespace

bool is_exr(std::string_view bytes) {
  return bytes.starts_with("\x76\x2f\x31\x01");
}

std::optional<std::string> exr_record(std::string_view bytes) {
  const ExrHeader header(bytes);
  if (!header.valid || !exr_is_whole(bytes, header)) {
    return std::nullopt;
  }
  for (const EXRAttribute& attribute :
       std::span(header.custom_attributes, header.num_custom_attributes)) {
    if (attribute.name == kRecordKey) {
      return std::string(reinterpret_cast<const char*>(attribute.value), attribute.size);
    }
  }
  return std::nullopt;
}

ImageF decode_exr(std::string_view bytes, const std::string& name, int max_side) {
  const auto failure = [&](const std::string& reason) {
    return Error(Failure::input, "cannot read the EXR image: " + reason, file_location(name));
  };
  const ExrHeader header(bytes);
  // The picture is the display window. The stored pixels may fill less of it, or more.
  const EXRBox2i& shown = header.display_window;
  for (const EXRBox2i& window : {header.data_window, shown}) {
    const int64_t columns = int64_t{window.max_x} - window.min_x + 1;
    const int64_t rows = int64_t{window.max_y} - window.min_y + 1;
    if (header.valid && std::max(columns, rows) > max_side) {
      throw failure(
          fmt::format("it is {}x{} pixels, and the limit is {} a side", columns, rows, max_side));
    }
    if (std::min(columns, rows) < 1) {
      throw failure("it has no pixels");
    }
  }
  float* numbers = nullptr;
  int width = 0;
  int height = 0;
  if (!header.valid || LoadEXRFromMemory(&numbers, &width, &height, exr_data(bytes), bytes.size(),
                                         nullptr) != TINYEXR_SUCCESS) {
    throw failure("it is damaged, or has no R, G and B, or its compression is DWA, B44 or PXR24");
  }
  const std::unique_ptr<float, decltype(&std::free)> owner(numbers, std::free);
  ImageF image(shown.max_x - shown.min_x + 1, shown.max_y - shown.min_y + 1);
  const int64_t left = int64_t{shown.min_x} - header.data_window.min_x;
  const int64_t top = int64_t{shown.min_y} - header.data_window.min_y;
  for (int64_t y = std::max<int64_t>(top, 0); y < std::min<int64_t>(top + image.height, height);
       ++y) {
    for (int64_t x = std::max<int64_t>(left, 0); x < std::min<int64_t>(left + image.width, width);
         ++x) {
      const float* stored = &numbers[4 * (y * width + x)];
      // tinyexr copies a lone channel to all four.
      image.at(static_cast<int>(x - left), static_cast<int>(y - top)) = {
          stored[0], stored[1], stored[2], header.num_channels == 1 ? 1 : stored[3]};
    }
  }
  return image;
}

std::string encode_exr(const ImageF& image, const EncodeOptions& options) {
  // The format wants the channels in alphabetical order.
  constexpr std::array kMembers{&RgbaF::a, &RgbaF::b, &RgbaF::g, &RgbaF::r};
  std::array<std::vector<float>, 4> planes;
  std::array<unsigned char*, 4> pointers{};
  std::array<EXRChannelInfo, 4> channels{};
  std::array<int, 4> given{};
  std::array<int, 4> stored{};
  for (size_t i = 0; i < planes.size(); ++i) {
    planes[i].reserve(image.pixels.size());
    for (const RgbaF& pixel : image.pixels) {
      planes[i].push_back(pixel.*kMembers[i]);
    }
    pointers[i] = reinterpret_cast<unsigned char*>(planes[i].data());
    channels[i].name[0] = "ABGR"[i];
    given[i] = TINYEXR_PIXELTYPE_FLOAT;
    stored[i] = TINYEXR_PIXELTYPE_HALF;
  }
  EXRImage pixels;
  InitEXRImage(&pixels);
  pixels.images = pointers.data();
  pixels.width = image.width;
  pixels.height = image.height;
  pixels.num_channels = 4;

  std::string text = options.record;
  EXRAttribute record{.type = "string",
                      .value = reinterpret_cast<unsigned char*>(text.data()),
                      .size = static_cast<int>(text.size())};
  kRecordKey.copy(record.name, sizeof record.name - 1);

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 4;
  header.channels = channels.data();
  header.pixel_types = given.data();
  header.requested_pixel_types = stored.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  header.custom_attributes = &record;
  header.num_custom_attributes = text.empty() ? 0 : 1;

  unsigned char* bytes = nullptr;
  const size_t size = SaveEXRImageToMemory(&pixels, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
  if (bytes == nullptr) {
    throw std::logic_error("tinyexr refused an image");
  }
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace pfx
