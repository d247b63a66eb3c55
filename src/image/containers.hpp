// What stb_image does not tell of a GIF or a PSD file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pfx {

bool gif_has_second_frame(std::string_view bytes);

/// Photoshop lays a picture's colour over white only if its layers are transparent. With a separate
/// alpha channel it does not, but stb takes the white out all the same. Of such a file, this gives
/// a copy with only its colour.
std::optional<std::string> psd_without_alpha_channel(std::string_view bytes);

}  // namespace pfx
