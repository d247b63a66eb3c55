#include "base/base64.hpp"

#include <cstdint>

#include "base/diagnostic.hpp"

namespace pfx {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) {
      text += kBase64Digits[bits >> (count - 6) & 63];
    }
  }
  if (count > 0) {
    text += kBase64Digits[bits << (6 - count) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string decode_base64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  int count = 0;
  for (const char character : text) {
    if (character == '=' || static_cast<unsigned char>(character) <= ' ') {
      continue;
    }
    const size_t digit = kBase64Digits.find(character);
    if (digit == std::string_view::npos) {
      throw Error(Failure::input, "it is not base64");
    }
    bits = bits << 6 | static_cast<uint32_t>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

}  // namespace pfx
