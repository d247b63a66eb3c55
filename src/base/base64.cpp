#include "base/base64.hpp"

#include <yaml-cpp/binary.h>

#include <algorithm>

#include "base/diagnostic.hpp"

namespace pfx {

std::string encode_base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string decode_base64(std::string text) {
  // yaml-cpp 0.7 needs the padding, and reads outside its table for a byte that is not ASCII.
  std::erase_if(text, [](unsigned char c) { return c <= ' ' || c == '='; });
  std::ranges::replace_if(
      text, [](unsigned char c) { return c > 127; }, '?');
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(text + "==");
  if (bytes.empty()) {
    throw Error(Failure::input, "it is not base64");
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace pfx
