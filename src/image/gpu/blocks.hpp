// Block compression. An image's last blocks repeat its edge. The bytes do not depend on `jobs`.
#pragma once

#include <array>
#include <string>

#include "image/encode.hpp"

namespace pfx {

/// Four rows of four.
using TexelBlock = std::array<Rgba8, 16>;

/// What is clear stays clear, and what is opaque stays opaque.
void encode_bc7_block(const TexelBlock& texels, AlphaUse alpha, uint8_t* out);

std::string encode_bc4(const Image8& image, bool is_srgb, const TextureOptions& options);
std::string encode_bc5(const Image8& image, bool is_srgb, const TextureOptions& options);
std::string encode_bc7(const Image8& image, bool is_srgb, const TextureOptions& options);
std::string encode_astc(const Image8& image, bool is_srgb, const TextureOptions& options);

}  // namespace pfx
