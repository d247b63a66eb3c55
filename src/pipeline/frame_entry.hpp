// A frame as the cache holds it. Its key covers the program itself, so the layout needs no version.
#pragma once

#include <optional>

#include "base/cache_folder.hpp"
#include "image/frame.hpp"

namespace pfx {

std::string pack_planes(const std::vector<Plane>& planes);
std::optional<std::vector<Plane>> unpack_planes(std::string_view bytes, int width, int height);

}  // namespace pfx
