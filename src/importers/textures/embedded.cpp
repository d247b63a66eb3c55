#include "importers/textures/embedded.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include "assets/assets.hpp"
#include "base/base64.hpp"
#include "image/decode.hpp"

namespace pfx::importers {
namespace {

/// Undoes gzip or zlib, if either was used. Nothing if the result would pass the limit.
std::optional<std::string> inflated(std::string bytes) {
  const bool gzip = bytes.starts_with("\x1f\x8b");
  if (!gzip && !bytes.starts_with('\x78')) {
    return bytes;
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) {
    throw std::bad_alloc();
  }
  const auto run = gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
  for (size_t room = kMaxInflatedBytes / 64; room <= kMaxInflatedBytes; room *= 8) {
    std::string result(room, '\0');
    size_t size = 0;
    const libdeflate_result status =
        run(inflater.get(), bytes.data(), bytes.size(), result.data(), room, &size);
    if (status == LIBDEFLATE_SUCCESS) {
      result.resize(size);
      return result;
    }
    if (status != LIBDEFLATE_INSUFFICIENT_SPACE) {
      throw Error(Failure::input, "its compressed data is damaged");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Image8> read_embedded_image(const Value& data) {
  const std::string text = data.text();
  if (text.empty()) {
    return std::nullopt;
  }
  try {
    if (const auto bytes = inflated(decode_base64(text))) {
      return decode_texture(*bytes, "");
    }
    data.fail(fmt::format("inflates past the limit of {} MiB", kMaxInflatedBytes >> 20));
  } catch (const Error& error) {
    data.warn("cannot be used: " + error.diagnostics().front().message);
  }
  return std::nullopt;
}

Image8 decode_texture(std::string_view bytes, const std::string& name) {
  return decode_image8(bytes, name, kMaxTextureSide);
}

}  // namespace pfx::importers
