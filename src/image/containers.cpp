#include "image/containers.hpp"

#include <algorithm>
#include <utility>

#include "image/png_chunks.hpp"

namespace pfx {
namespace {

/// 0 past the end.
size_t number_at(std::string_view bytes, size_t offset, size_t size = 1) {
  return offset + size <= bytes.size() ? from_big_endian(bytes.substr(offset, size)) : 0;
}

/// Where a PSD's layers start, and where its merged pixels do.
std::pair<size_t, size_t> psd_sections(std::string_view bytes) {
  const auto after = [&](size_t section) { return section + 4 + number_at(bytes, section, 4); };
  const size_t layers = after(after(26));
  return {layers, after(layers)};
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

bool psd_has_pixels(std::string_view bytes) {
  return psd_sections(bytes).second + 2 <= bytes.size();
}

std::optional<PsdParts> split_psd(std::string_view bytes) {
  constexpr size_t kChannelsAt = 12;
  const size_t channels = bytes.starts_with("8BPS") ? number_at(bytes, kChannelsAt, 2) : 0;
  if (channels < 4) {
    return std::nullopt;
  }
  const auto [layers, pixels] = psd_sections(bytes);
  // Transparency shows as a negative count of layers or, at 16 bits, as a block of its own.
  const std::string_view section = bytes.substr(layers, pixels - layers);
  const bool is_over_white = (number_at(section, 4, 4) > 0 && number_at(section, 8) >= 128) ||
                             section.find("8BIMMt16") != std::string_view::npos ||
                             section.find("8BIMMtrn") != std::string_view::npos;

  // Packed channels come after a table of the sizes of all their rows.
  const bool is_packed = number_at(bytes, pixels, 2) == 1;
  const size_t rows = number_at(bytes, 14, 4);
  const size_t table = pixels + 2;
  const size_t entries = is_packed ? 2 * rows : 0;  // bytes for each channel
  size_t color_size =
      is_packed ? 0 : 3 * rows * number_at(bytes, 18, 4) * number_at(bytes, 22, 2) / 8;
  for (size_t at = table; at < std::min(table + 3 * entries, bytes.size()); at += 2) {
    color_size += number_at(bytes, at, 2);
  }
  const auto from = [&](size_t offset) { return bytes.substr(std::min(offset, bytes.size())); };
  const auto copy = [&](size_t first, uint32_t count, size_t skipped) {
    std::string part(bytes.substr(0, table));
    part.replace(kChannelsAt, 2, big_endian(count, 2));
    return part.append(from(table + first * entries).substr(0, count * entries))
        .append(from(table + channels * entries + skipped));
  };
  return PsdParts{copy(0, 3, 0), copy(3, 1, color_size), is_over_white};
}

}  // namespace pfx
