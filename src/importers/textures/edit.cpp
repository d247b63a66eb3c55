#include "importers/textures/edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/assets.hpp"
#include "image/pixels.hpp"

namespace pfx::importers {
namespace {

void scale_color(Rgba8& pixel, int numerator, int denominator) {
  for (uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
    *channel = static_cast<uint8_t>((*channel * numerator + denominator / 2) / denominator);
  }
}

}  // namespace

void multiply_by_alpha(Image8& image) {
  for (Rgba8& pixel : image.pixels) {
    scale_color(pixel, pixel.a, 255);
  }
}

Size common_size(const std::vector<Image8>& images) {
  Size size(1);
  for (const Image8& image : images) {
    size = {std::max(size.x, image.width), std::max(size.y, image.height)};
  }
  return size;
}

Flipbook flipbook_for(size_t frames) {
  const auto count = static_cast<int>(frames);
  Flipbook book;
  book.columns = static_cast<int>(std::ceil(std::sqrt(count)));
  book.rows = (count + book.columns - 1) / book.columns;
  if (book.columns * book.rows != count) {
    book.frames = count;
  }
  return book;
}

Image8 compose(const std::vector<Image8>& frames, Size cell, const Flipbook& layout,
               const Value& field) {
  const Size size = cell * Size(layout.columns, layout.rows);
  if (std::max(size.x, size.y) > kMaxTextureSide) {
    field.fail(fmt::format("needs a flipbook of {}x{} pixels, and the limit is {} a side", size.x,
                           size.y, kMaxTextureSide));
    return {1, 1};
  }
  Image8 sheet(size.x, size.y);
  for (int i = 0; i < std::ssize(frames); ++i) {
    paste(sheet, frames[i], i % layout.columns * cell.x + (cell.x - frames[i].width) / 2,
          i / layout.columns * cell.y + (cell.y - frames[i].height) / 2);
  }
  return sheet;
}

}  // namespace pfx::importers
