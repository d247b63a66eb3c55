#include <array>

#include "image/alpha.hpp"
#include "image/pixels.hpp"

namespace pfx {
namespace {

/// The stored level of a colour times an alpha, by alpha and then colour.
using ProductTable = std::vector<std::array<uint8_t, 256>>;

ProductTable product_table(ColorSpace space) {
  ProductTable table(256);
  for (int color = 0; color < 256; ++color) {
    const float stored = static_cast<float>(color) / 255;
    const float linear = srgb_to_linear(stored);
    for (int level = 0; level < 256; ++level) {
      const float alpha = static_cast<float>(level) / 255;
      table[level][color] = to_level<uint8_t>(
          space == ColorSpace::srgb ? stored * alpha : linear_to_srgb(linear * alpha));
    }
  }
  return table;
}

const ProductTable& products_in(ColorSpace space) {
  static const std::array tables{product_table(ColorSpace::srgb),
                                 product_table(ColorSpace::linear)};
  return tables[space == ColorSpace::srgb ? 0 : 1];
}

}  // namespace

void lay_over_black(Image8& image, AlphaMode alpha, ColorSpace target_space) {
  const ProductTable& products = products_in(target_space);
  for (Rgba8& pixel : image.pixels) {
    const auto& product = products[alpha == AlphaMode::premultiplied ? 255 : pixel.a];
    pixel = {product[pixel.r], product[pixel.g], product[pixel.b], 255};
  }
}

}  // namespace pfx
