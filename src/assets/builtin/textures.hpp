// The textures that a scene names as builtin:NAME. They are painted by code, so a scene needs no
// files, and are white or grey with straight alpha, so that their colour comes from the scene.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.hpp"

namespace pfx {

struct BuiltinTexture {
  std::shared_ptr<const Image16> image;
  int columns = 1;  ///< of a flipbook
  int rows = 1;
};

/// `name` is without "builtin:". A texture is painted once, when first asked for. Thread-safe.
std::optional<BuiltinTexture> builtin_texture(std::string_view name);

std::vector<std::string> builtin_texture_names();

/// One line for the reference; empty for an unknown name.
std::string_view builtin_texture_help(std::string_view name);

}  // namespace pfx
