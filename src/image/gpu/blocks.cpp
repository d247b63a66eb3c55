#include "image/gpu/blocks.hpp"

#define ASTCENC_DYNAMIC_LIBRARY  // which gives its functions the names that Debian's build has
#include <astcenc.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>

#include "base/threads.hpp"
#include "image/gpu/formats.hpp"

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb_dxt.h>

namespace pfx {
namespace {

size_t blocks_along(int side) {
  return (side + kBlockSide - 1) / kBlockSide;
}

std::string encode_blocks(const Image8& image, size_t block_bytes, int jobs,
                          const std::function<void(const TexelBlock&, uint8_t*)>& encode) {
  const size_t columns = blocks_along(image.width);
  std::string bytes(columns * blocks_along(image.height) * block_bytes, '\0');
  parallel_for(blocks_along(image.height), jobs, [&](size_t row) {
    auto* out = reinterpret_cast<uint8_t*>(&bytes[row * columns * block_bytes]);
    for (int left = 0; left < image.width; left += kBlockSide, out += block_bytes) {
      const int top = static_cast<int>(row) * kBlockSide;
      TexelBlock texels{};
      for (int i = 0; i < std::ssize(texels); ++i) {
        texels[i] = image.at(std::min(left + i % kBlockSide, image.width - 1),
                             std::min(top + i / kBlockSide, image.height - 1));
      }
      encode(texels, out);
    }
  });
  return bytes;
}

void encode_channel(const TexelBlock& texels, uint8_t Rgba8::*channel, uint8_t* out) {
  std::array<uint8_t, 16> values{};
  std::ranges::transform(texels, values.begin(), channel);
  stb_compress_bc4_block(out, values.data());
}

void check_astc(astcenc_error status) {
  if (status == ASTCENC_ERR_OUT_OF_MEM) {
    throw std::bad_alloc();
  }
  if (status != ASTCENC_SUCCESS) {
    throw std::logic_error(astcenc_get_error_string(status));
  }
}

}  // namespace

std::string encode_bc4(const Image8& image, bool /*is_srgb*/, const TextureOptions& options) {
  return encode_blocks(image, 8, options.jobs, [](const TexelBlock& texels, uint8_t* out) {
    encode_channel(texels, &Rgba8::r, out);
  });
}

std::string encode_bc5(const Image8& image, bool /*is_srgb*/, const TextureOptions& options) {
  return encode_blocks(image, 16, options.jobs, [](const TexelBlock& texels, uint8_t* out) {
    encode_channel(texels, &Rgba8::r, out);
    encode_channel(texels, &Rgba8::g, out + 8);
  });
}

std::string encode_bc7(const Image8& image, bool /*is_srgb*/, const TextureOptions& options) {
  return encode_blocks(image, 16, options.jobs, [&](const TexelBlock& texels, uint8_t* out) {
    encode_bc7_block(texels, options.alpha, out);
  });
}

std::string encode_astc(const Image8& image, bool is_srgb, const TextureOptions& options) {
  astcenc_config config{};
  check_astc(astcenc_config_init(is_srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, kBlockSide,
                                 kBlockSide, 1, ASTCENC_PRE_FAST, 0, &config));
  astcenc_context* made = nullptr;
  check_astc(astcenc_context_alloc(&config, options.jobs, &made));
  const std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> context(made,
                                                                             astcenc_context_free);
  void* slice = const_cast<Rgba8*>(image.pixels.data());  // it only reads them
  astcenc_image source{static_cast<unsigned>(image.width), static_cast<unsigned>(image.height), 1,
                       ASTCENC_TYPE_U8, &slice};
  const astcenc_swizzle as_it_is{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
  std::string bytes(blocks_along(image.width) * blocks_along(image.height) * 16, '\0');
  parallel_for(options.jobs, options.jobs, [&](size_t thread) {
    check_astc(astcenc_compress_image(made, &source, &as_it_is,
                                      reinterpret_cast<uint8_t*>(bytes.data()), bytes.size(),
                                      static_cast<unsigned>(thread)));
  });
  return bytes;
}

}  // namespace pfx
