// The formats in which a GPU keeps a texture, and which of them an image gets.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/encode.hpp"

namespace pfx {

/// The side of a compressed block, in texels.
constexpr int kBlockSide = 4;

struct TextureFormat {
  std::string_view name;
  int channels;     ///< that it holds, from R on; the others read as 0, and alpha as 1
  int block_bytes;  ///< 0 if it is not compressed
  /// Its number in Direct3D and in Vulkan. These are of its linear form.
  uint32_t dxgi;  ///< 0 if it has none
  uint32_t vulkan;
  uint8_t color_model;  ///< in the Khronos Data Format
  /// Rows of blocks, from the top left.
  std::string (*encode)(const Image8& image, bool is_srgb, const TextureOptions& options);
};

std::vector<std::string> texture_format_names();

/// `FORMAT`, or `IMAGE=FORMAT`.
struct FormatChoice {
  std::string image;  ///< empty for every image that the format can hold
  const TextureFormat* format = nullptr;

  bool operator==(const FormatChoice&) const = default;
};

std::optional<FormatChoice> parse_format_choice(std::string_view text);

/// The last choice that names the image, or else the last that can hold its channels. With neither,
/// the smallest BC format that can.
const TextureFormat& choose_texture_format(const std::vector<FormatChoice>& choices,
                                           std::string_view image, int channels);

}  // namespace pfx
