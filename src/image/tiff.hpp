#pragma once

#include <string>
#include <string_view>

#include "image/image.hpp"

namespace pfx {

inline bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with("MM\0*"sv) || bytes.starts_with("II*\0"sv);
}

/// With straight alpha. Throws an input Error located at `name`.
Image8 decode_tiff(std::string_view bytes, const std::string& name, int max_side);

}  // namespace pfx
