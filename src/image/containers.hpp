// What stb_image does not tell of a GIF or a PSD file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pfx {

bool gif_has_second_frame(std::string_view bytes);

/// Not so if a section is longer than the file, where stb would read on from some other place.
bool psd_has_pixels(std::string_view bytes);

/// stb takes white out of the colour of every PSD that has a fourth channel, and lets the result
/// wrap round. These two copies of such a file have fewer channels, so it leaves them alone.
struct PsdParts {
  std::string color;
  std::string alpha;   ///< as its red
  bool is_over_white;  ///< so with transparent layers, but not with a separate alpha channel
};

/// Nothing for any other file. A PSD must have pixels.
std::optional<PsdParts> split_psd(std::string_view bytes);

}  // namespace pfx
