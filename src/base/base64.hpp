#pragma once

#include <string>
#include <string_view>

namespace pfx {

std::string encode_base64(std::string_view bytes);

/// Skips white space. Throws an input Error for any other character that is no digit.
std::string decode_base64(std::string text);

}  // namespace pfx
