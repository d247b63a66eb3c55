#include "image/containers.hpp"

#include <algorithm>

#include "image/png_chunks.hpp"

namespace pfx {
namespace {

/// 0 past the end.
size_t number_at(std::string_view bytes, size_t offset, size_t size = 1) {
  return offset + size <= bytes.size() ? from_big_endian(bytes.substr(offset, size)) : 0;
}

}  // namespace

bool gif_has_second_frame(std::string_view bytes) {
  const auto palette_size = [&](size_t flags_at) {
    const size_t flags = number_at(bytes, flags_at);
    return flags >= 128 ? size_t{6} << (flags % 8) : 0;
  };
  int frames = 0;
  size_t at = 13 + palette_size(10);
  while (frames < 2 && (number_at(bytes, at) == ',' || number_at(bytes, at) == '!')) {
    frames += bytes[at] == ',' ? 1 : 0;
    at += bytes[at] == ',' ? 11 + palette_size(at + 9) : 2;
    while (number_at(bytes, at) > 0) {
      at += 1 + number_at(bytes, at);
    }
    ++at;
  }
  return frames > 1;
}

std::optional<std::string> psd_without_alpha_channel(std::string_view bytes) {
  constexpr size_t kChannelsAt = 12;
  const size_t channels = bytes.starts_with("8BPS") ? number_at(bytes, kChannelsAt, 2) : 0;
  const auto after = [&](size_t section) { return section + 4 + number_at(bytes, section, 4); };
  const size_t layers = after(after(26));
  const size_t pixels = after(layers);
  if (channels < 4 || pixels + 2 > bytes.size()) {
    return std::nullopt;
  }
  // Transparency shows as a negative count of layers or, at 16 bits, as a block of its own.
  const std::string_view section = bytes.substr(layers, pixels - layers);
  if ((number_at(section, 4, 4) > 0 && number_at(section, 8) >= 128) ||
      section.find("8BIMMt16") != std::string_view::npos ||
      section.find("8BIMMtrn") != std::string_view::npos) {
    return std::nullopt;
  }
  std::string copy(bytes);
  copy.replace(kChannelsAt, 2, big_endian(3, 2));
  if (const bool has_row_sizes = number_at(bytes, pixels, 2) == 1; has_row_sizes) {
    const size_t each = 2 * number_at(bytes, 14, 4);
    copy.erase(std::min(pixels + 2 + 3 * each, copy.size()), (channels - 3) * each);
  }
  return copy;
}

}  // namespace pfx
