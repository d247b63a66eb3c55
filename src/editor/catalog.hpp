// What the page offers to choose from, none of which changes while it is open.
#pragma once

#include "assets/assets.hpp"

namespace pfx {

std::string_view editor_file(std::string_view path);

/// As JSON: the field tables, the presets, the built-in textures and models, and the gallery.
std::string editor_catalog();

/// A small PNG of a texture.
std::string swatch_of(const Image16& image, int side, bool is_opaque);

}  // namespace pfx
