// DDS and KTX2: a header, and the mip levels as the GPU takes them.
#include <algorithm>
#include <array>

#include "image/encode.hpp"
#include "image/gpu/formats.hpp"
#include "image/gpu/mips.hpp"
#include "image/record.hpp"

namespace pfx {
namespace {

constexpr std::string_view kDdsSignature = "DDS ";
constexpr std::string_view kKtxSignature = "\xabKTX 20\xbb\r\n\x1a\n";
/// In a DDS header's spare words: kRecordKey, and then where the record starts and its length.
constexpr size_t kDdsTagAt = 32;
constexpr size_t kDdsTagSize = 12;
constexpr size_t kKtxKeysAt = 56;
constexpr size_t kKtxHeaderSize = 80;

std::string little_words(std::initializer_list<uint64_t> words) {
  std::string bytes;
  for (const uint64_t word : words) {
    for (int shift = 0; shift < 32; shift += 8) {
      bytes += static_cast<char>(word >> shift);
    }
  }
  return bytes;
}

/// 0 past the end.
size_t little_word_at(std::string_view bytes, size_t at) {
  size_t word = 0;
  for (size_t i = 0; i < 4 && at + 4 <= bytes.size(); ++i) {
    word |= size_t{static_cast<uint8_t>(bytes[at + i])} << 8 * i;
  }
  return word;
}

std::string padded_to(std::string bytes, size_t multiple) {
  bytes.resize((bytes.size() + multiple - 1) / multiple * multiple);
  return bytes;
}

/// An image's levels, the largest first.
struct TextureLevels {
  TextureLevels(const Image8& image, const EncodeOptions& options)
      : format(*options.texture.format),
        is_srgb(options.is_color && format.channels == 4),
        is_premultiplied(options.texture.alpha == AlphaUse::premultiplied && format.channels == 4) {
    for_each_mip(image, options.texture.levels, options.is_color, options.texture.alpha,
                 [&](const Image8& level) {
                   size += all.emplace_back(format.encode(level, is_srgb, options.texture)).size();
                 });
  }

  const TextureFormat& format;
  bool is_srgb;
  bool is_premultiplied;
  std::vector<std::string> all;
  size_t size = 0;
};

/// The Khronos Data Format descriptor, which says again what the Vulkan format does.
std::string ktx_descriptor(const TextureLevels& levels) {
  const TextureFormat& format = levels.format;
  const bool is_plain = format.block_bytes == 0;
  const uint64_t count = is_plain || format.channels == 2 ? format.channels : 1;
  const uint64_t bytes = is_plain ? 4 : format.block_bytes;
  const uint64_t bits = 8 * bytes / count;
  const uint64_t size = 24 + 16 * count;
  constexpr uint64_t kVersion = 2;
  constexpr uint64_t kBt709 = 1;
  std::string block =
      little_words({size + 4, 0, kVersion | size << 16,
                    format.color_model | kBt709 << 8 | (levels.is_srgb ? 2U : 1U) << 16 |
                        (levels.is_premultiplied ? 1U : 0U) << 24,
                    is_plain ? 0U : 0x303U, bytes, 0});
  for (uint64_t i = 0; i < count; ++i) {
    constexpr uint64_t kAlpha = 0x0f;
    constexpr uint64_t kLinearAlpha = 0x1f;
    const uint64_t channel = i < 3 ? i : levels.is_srgb ? kLinearAlpha : kAlpha;
    block += little_words(
        {i * bits | (bits - 1) << 16 | channel << 24, 0, 0, is_plain ? 255U : UINT32_MAX});
  }
  return block;
}

std::string ktx_entry(std::string_view key, std::string_view value) {
  const std::string entry = std::string(key) + '\0' + std::string(value) + '\0';
  return padded_to(little_words({entry.size()}) + entry, 4);
}

}  // namespace

std::string encode_dds(const Image8& image, const EncodeOptions& options) {
  const TextureLevels levels(image, options);
  const TextureFormat& format = levels.format;
  constexpr uint64_t kHasSizeAndLevels = 0x21007;
  constexpr uint64_t kHasPitch = 0x8;
  constexpr uint64_t kHasLinearSize = 0x80000;
  constexpr uint64_t kIsTexture = 0x1000;
  constexpr uint64_t kHasMips = 0x400008;
  constexpr uint64_t kHasFourCc = 4;
  constexpr uint64_t kIs2d = 3;
  // More programs know BC4 and BC5 by their old names.
  const bool has_old_name = format.channels < 4;
  const uint64_t alpha_mode =
      1 + std::array{0, 1, 3}.at(static_cast<size_t>(options.texture.alpha));
  const std::string extension =
      has_old_name
          ? ""
          : little_words({format.dxgi + (levels.is_srgb ? 1 : 0), kIs2d, 0, 1, alpha_mode});
  const bool is_plain = format.block_bytes == 0;
  const auto width = static_cast<uint64_t>(image.width);
  std::string file(kDdsSignature);
  file += little_words({124, kHasSizeAndLevels | (is_plain ? kHasPitch : kHasLinearSize),
                        static_cast<uint64_t>(image.height), width,
                        is_plain ? 4 * width : levels.all[0].size(), 0, levels.all.size()});
  file += padded_to(padded_to(std::string(kRecordKey), kDdsTagSize) +
                        little_words({128 + extension.size() + levels.size, options.record.size()}),
                    44);
  file += little_words({32, kHasFourCc});
  file += padded_to(!has_old_name ? "DX10" : format.channels == 1 ? "ATI1" : "ATI2", 24);
  file += padded_to(little_words({kIsTexture | (levels.all.size() > 1 ? kHasMips : 0)}), 20);
  file += extension;
  file.reserve(file.size() + levels.size + options.record.size());
  for (const std::string& level : levels.all) {
    file += level;
  }
  return file += options.record;
}

std::string encode_ktx2(const Image8& image, const EncodeOptions& options) {
  const TextureLevels levels(image, options);
  const TextureFormat& format = levels.format;
  const std::string descriptor = ktx_descriptor(levels);
  const std::string keys =
      ktx_entry("KTXwriter", kRecordKey) + ktx_entry(kRecordKey, options.record);
  const size_t descriptor_at = kKtxHeaderSize + 24 * levels.all.size();
  const size_t keys_at = descriptor_at + descriptor.size();
  const size_t alignment = std::max(format.block_bytes, 4);
  const uint32_t to_srgb = !levels.is_srgb ? 0 : format.block_bytes > 0 ? 1 : 6;
  std::string file(kKtxSignature);
  file += little_words({format.vulkan + to_srgb, 1, static_cast<uint64_t>(image.width),
                        static_cast<uint64_t>(image.height), 0, 0, 1, levels.all.size(), 0,
                        descriptor_at, descriptor.size(), keys_at, keys.size(), 0, 0, 0, 0});
  // The smallest level comes first in the file, and last in the index.
  size_t at = (keys_at + keys.size() + alignment - 1) / alignment * alignment + levels.size;
  for (const std::string& level : levels.all) {
    at -= level.size();
    file += little_words({at, 0, level.size(), 0, level.size(), 0});
  }
  file = padded_to(file + descriptor + keys, alignment);
  file.reserve(file.size() + levels.size);
  std::for_each(levels.all.rbegin(), levels.all.rend(), [&](auto& level) { file += level; });
  return file;
}

std::optional<std::string> texture_record(std::string_view bytes) {
  if (bytes.starts_with(kDdsSignature) && bytes.size() > 128 &&
      bytes.substr(kDdsTagAt).starts_with(kRecordKey)) {
    const size_t at = little_word_at(bytes, kDdsTagAt + kDdsTagSize);
    if (at + little_word_at(bytes, kDdsTagAt + kDdsTagSize + 4) == bytes.size()) {
      return std::string(bytes.substr(at));
    }
  }
  if (bytes.starts_with(kKtxSignature) &&
      little_word_at(bytes, kKtxHeaderSize) + little_word_at(bytes, kKtxHeaderSize + 8) ==
          bytes.size()) {
    const std::string_view keys =
        bytes.substr(std::min(little_word_at(bytes, kKtxKeysAt), bytes.size()),
                     little_word_at(bytes, kKtxKeysAt + 4));
    const size_t at = ktx_entry("KTXwriter", kRecordKey).size() + 4;
    if (keys.size() > at && keys.substr(at).starts_with(std::string(kRecordKey) + '\0')) {
      const std::string_view rest = keys.substr(at + kRecordKey.size() + 1);
      return std::string(rest.substr(0, rest.find('\0')));
    }
  }
  return std::nullopt;
}

}  // namespace pfx
