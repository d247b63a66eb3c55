#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>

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
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  EXRVersion version;
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owner(&header, FreeEXRHeader);
  if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != TINYEXR_SUCCESS ||
      ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), nullptr) != TINYEXR_SUCCESS ||
      !exr_is_whole(bytes, header)) {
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
