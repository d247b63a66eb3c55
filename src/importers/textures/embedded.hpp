// Images stored inside an effect file.
#pragma once

#include "image/image.hpp"
#include "importers/syntax/value.hpp"

namespace pfx::importers {

constexpr size_t kMaxInflatedBytes = size_t{64} << 20;

/// From base64, which may be gzipped. Damage is a warning; passing the limit is an error.
std::optional<Image8> read_embedded_image(const Value& data);

/// As the runtimes read it: with straight alpha, and with no heed to gamma. Throws an input Error.
Image8 decode_texture(std::string_view bytes, const std::string& name);

}  // namespace pfx::importers
