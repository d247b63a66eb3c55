// Palettes as Lospec, Aseprite and GIMP save them.
#pragma once

#include "base/file.hpp"
#include "image/image.hpp"

namespace pfx {

constexpr size_t kMaxPaletteEntries = 256;

/// The entries in their order; an image's are its colours as they first appear, row by row. Throws
/// an input Error.
std::vector<Rgba8> parse_palette(std::string_view bytes, const fs::path& file);

}  // namespace pfx
