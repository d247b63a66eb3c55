#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace pfx {

/// Checked against the header, before any pixel is allocated.
constexpr int kMaxImageSide = 16384;

/// PNG (8 and 16 bit, grey, palette), JPEG, WebP or TGA, told by content, with straight alpha and
/// the stored numbers unchanged. Throws an input Error located at `name`.
Image8 decode_image8(std::string_view bytes, const std::string& name, int max_side = kMaxImageSide);
Image16 decode_image16(std::string_view bytes, const std::string& name,
                       int max_side = kMaxImageSide);

}  // namespace pfx
