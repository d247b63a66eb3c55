#include "assets/palette_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "assets/assets.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"

namespace pfx {
namespace {

using Entries = std::vector<Rgba8>;

/// RRGGBB or RRGGBBAA.
std::optional<Rgba8> hex_entry(std::string_view line) {
  line.remove_prefix(line.starts_with('#') ? 1 : 0);
  uint32_t value = 0;
  const char* end = std::from_chars(line.data(), line.data() + line.size(), value, 16).ptr;
  if (end != line.data() + line.size() || (line.size() != 6 && line.size() != 8)) {
    return std::nullopt;
  }
  value = line.size() == 6 ? value << 8 | 0xFF : value;
  const auto byte = [&](int shift) { return static_cast<uint8_t>(value >> shift); };
  return Rgba8{byte(24), byte(16), byte(8), byte(0)};
}

/// Three numbers, with `has_alpha` perhaps a fourth, and then any name.
std::optional<Rgba8> decimal_entry(std::string_view line, bool has_alpha) {
  std::istringstream words{std::string(line)};
  std::array<uint8_t, 4> levels{0, 0, 0, 255};
  std::string word;
  for (size_t i = 0; i < (has_alpha ? 4 : 3); ++i) {
    const int64_t level = words >> word ? parse_integer(word).value_or(-1) : i == 3 ? 255 : -1;
    if (level < 0 || level > 255) {
      return std::nullopt;
    }
    levels[i] = static_cast<uint8_t>(level);
  }
  return Rgba8{levels[0], levels[1], levels[2], levels[3]};
}

Entries text_palette(std::string_view bytes, const fs::path& file) {
  std::string text = decode_source(bytes, path_text(file)).text;
  std::ranges::replace(text, '\r', text.find('\n') == std::string::npos ? '\n' : ' ');
  const std::string start = lower_case(trim(text).substr(0, 12));
  const bool is_gimp = start == "gimp palette";
  const bool is_jasc = start.starts_with("jasc-pal");
  int header_lines = is_jasc ? 3 : is_gimp ? 1 : 0;
  bool has_alpha = is_jasc;
  Entries entries;
  int number = 0;
  for (const std::string_view untrimmed : split(text, '\n')) {
    ++number;
    const std::string line = lower_case(trim(untrimmed));
    const bool is_setting = is_gimp && (line.starts_with("name:") || line.starts_with("columns:") ||
                                        line.starts_with("channels:"));
    has_alpha = has_alpha || (line.starts_with("channels:") && line.ends_with("rgba"));
    if (line.empty() || header_lines-- > 0 || is_setting || line[0] == (is_gimp ? '#' : ';')) {
      continue;
    }
    const std::optional<Rgba8> entry =
        is_gimp || is_jasc ? decimal_entry(line, has_alpha) : hex_entry(line);
    if (!entry) {
      throw Error(Failure::input, fmt::format("line {} is not a colour such as '{}'", number,
                                              is_gimp || is_jasc ? "255 128 0" : "ff8000"));
    }
    entries.push_back(*entry);
  }
  return entries;
}

/// Microsoft's: after 24 bytes of headers, R, G, B and a byte of flags for each entry.
Entries riff_palette(std::string_view bytes) {
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  const size_t end = bytes.size() < 24 ? SIZE_MAX : 24 + size_t{4} * (byte(22) | byte(23) << 8);
  if (end > bytes.size()) {
    throw Error(Failure::input, "the palette is cut short");
  }
  Entries entries;
  for (size_t at = 24; at < end; at += 4) {
    entries.push_back({byte(at), byte(at + 1), byte(at + 2), 255});
  }
  return entries;
}

Entries image_palette(const Image8& image) {
  Entries entries;
  for (size_t i = 0; i < image.pixels.size() && entries.size() <= kMaxPaletteEntries; ++i) {
    const Rgba8& pixel = image.pixels[i];
    const Rgba8 entry = pixel.a == 0 ? Rgba8{} : Rgba8{pixel.r, pixel.g, pixel.b, 255};
    if (std::ranges::find(entries, entry) == entries.end()) {
      entries.push_back(entry);
    }
  }
  return entries;
}

}  // namespace

std::vector<Rgba8> parse_palette(std::string_view bytes, const fs::path& file) {
  const std::string extension = extension_of(file);
  const bool is_text = extension == ".hex" || extension == ".gpl" || extension == ".pal";
  Entries entries = !is_text ? image_palette(decode_image8(bytes, path_text(file), kMaxTextureSide))
                    : bytes.starts_with("RIFF") ? riff_palette(bytes)
                                                : text_palette(bytes, file);
  if (entries.size() > kMaxPaletteEntries) {
    throw Error(Failure::input, fmt::format("it has more than {} colours", kMaxPaletteEntries));
  }
  if (std::ranges::all_of(entries, [](const Rgba8& entry) { return entry.a == 0; })) {
    throw Error(Failure::input, "it has no colour");
  }
  return entries;
}

}  // namespace pfx
