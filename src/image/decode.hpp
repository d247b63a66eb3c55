#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace pfx {

/// Checked against the header, before any pixel is allocated.
constexpr int kMaxImageSide = 16384;

/// PNG, JPEG, WebP, TGA, BMP, GIF, TIFF or PSD, told by content, with straight alpha and the stored
/// numbers unchanged; or EXR, as a PNG of it would be. Throws an input Error located at `name`.
Image8 decode_image8(std::string_view bytes, const std::string& name, int max_side = kMaxImageSide);
Image16 decode_image16(std::string_view bytes, const std::string& name,
                       int max_side = kMaxImageSide);

/// The same, as a viewer shows it: turned as its EXIF data says, and from a PNG's gamma to sRGB.
Image16 decode_as_seen(std::string_view bytes, const std::string& name, int max_side);

/// Linear and premultiplied.
ImageF decode_exr(std::string_view bytes, const std::string& name, int max_side = kMaxImageSide);

}  // namespace pfx
