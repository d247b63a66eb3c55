// A frame as the cache holds it. Its key covers the program itself, so the layout needs no version.
#pragma once

#include <optional>

#include "image/frame.hpp"

namespace pfx {

/// The bytes behind a checksum of them and the key.
std::string seal_entry(std::string_view bytes, uint64_t key);
/// Nothing if the entry is damaged, or is of another key.
std::optional<std::string_view> unseal_entry(std::string_view entry, uint64_t key);

std::string pack_planes(const std::vector<Plane>& planes);
std::optional<std::vector<Plane>> unpack_planes(std::string_view bytes, int width, int height);

}  // namespace pfx
