#include "image/gpu/formats.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "image/gpu/blocks.hpp"

namespace pfx {
namespace {

std::string plain_texels(const Image8& image, bool /*is_srgb*/, const TextureOptions& /*options*/) {
  return {reinterpret_cast<const char*>(image.pixels.data()), std::span(image.pixels).size_bytes()};
}

/// The first that holds an image is its default.
constexpr auto kTextureFormats = std::to_array<TextureFormat>({
    {"bc4", 1, 8, 80, 139, 131, encode_bc4},
    {"bc5", 2, 16, 83, 141, 132, encode_bc5},
    {"bc7", 4, 16, 98, 145, 134, encode_bc7},
    {"astc", 4, 16, 0, 157, 162, encode_astc},
    {"plain", 4, 0, 28, 37, 1, plain_texels},
});

}  // namespace

std::vector<std::string> texture_format_names() {
  return texts_of(kTextureFormats, &TextureFormat::name);
}

std::optional<FormatChoice> parse_format_choice(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '=');
  const auto* format =
      std::ranges::find(kTextureFormats, lower_case(trim(parts.back())), &TextureFormat::name);
  if (format == kTextureFormats.end() || parts.size() > 2 || trim(parts.front()).empty()) {
    return std::nullopt;
  }
  return FormatChoice{std::string(parts.size() == 2 ? trim(parts.front()) : ""), format};
}

const TextureFormat& choose_texture_format(const std::vector<FormatChoice>& choices,
                                           std::string_view image, int channels) {
  const auto holds = [&](const TextureFormat& format) { return format.channels >= channels; };
  const TextureFormat* chosen = std::ranges::find_if(kTextureFormats, holds);
  for (const FormatChoice& choice : choices) {
    chosen = choice.image.empty() && holds(*choice.format) ? choice.format : chosen;
  }
  for (const FormatChoice& choice : choices) {
    chosen = choice.image == image ? choice.format : chosen;
  }
  return *chosen;
}

}  // namespace pfx
