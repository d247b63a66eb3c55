#include "image/palette.hpp"

#include <algorithm>

#include "image/quantize.hpp"
#include "image/spread.hpp"
#include "image/tools.hpp"

namespace pfx {
namespace {

constexpr Rgba8 kInk{0, 0, 0, 255};
constexpr Rgba8 kPaper{255, 255, 255, 255};

Image8 styled(Rgba8 fill, const PixelArt& look, AlphaMode mode = AlphaMode::straight) {
  Frame frame{0, {{kColorPlane, Image8(4, 4, fill)}}};
  apply_pixel_art(frame, look, mode);
  return std::get<Image8>(frame.planes[0].image);
}

}  // namespace

TEST_CASE("colours take the nearest palette entry, and keep their alpha") {
  const PixelArt look{{kInk, kPaper, {255, 0, 0, 255}}};
  CHECK(styled({200, 40, 30, 99}, look) == Image8(4, 4, {255, 0, 0, 99}));
  CHECK(styled({80, 16, 12, 100}, look, AlphaMode::premultiplied) ==
        Image8(4, 4, {100, 0, 0, 100}));
}

TEST_CASE("a full dither mixes two entries in proportion, and leaves an entry flat") {
  const int sixteenths = GENERATE(0, 3, 8, 12, 16);
  const auto grey = static_cast<uint8_t>(sixteenths * 255 / 16);
  const Image8 image = styled({grey, grey, grey, 255}, {{kInk, kPaper}, 1});
  CHECK(std::ranges::count(image.pixels, kPaper) == sixteenths);
  CHECK(std::ranges::count(image.pixels, kInk) == 16 - sixteenths);
}

TEST_CASE("hard alpha is all or nothing") {
  CHECK(styled({9, 8, 7, 128}, {.hard_alpha = 0.5F}) == Image8(4, 4, {9, 8, 7, 255}));
  CHECK(styled({9, 8, 7, 127}, {.hard_alpha = 0.5F}) == Image8(4, 4));
  CHECK(styled({}, {.dither = 1, .hard_alpha = 0.0F}) == Image8(4, 4));
  const Image8 dithered = styled({255, 255, 255, 64}, {.dither = 1, .hard_alpha = 0.5F});
  CHECK(std::ranges::count(dithered.pixels, kPaper) == 4);
}

TEST_CASE("quantizing keeps few colours exactly, and many closely on a flat background") {
  const int side = GENERATE(15, 128);
  const Rgba8 background{1, 2, 3, 255};
  Image8 image(side, side + 1, background);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = {static_cast<uint8_t>(2 * x), static_cast<uint8_t>(2 * y), 0, 255};
    }
  }
  const IndexedImage indexed = quantize(image, 256);
  REQUIRE(indexed.palette.size() <= 256);
  int worst = 0;
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    worst =
        std::max(worst, largest_difference(image.pixels[i], indexed.palette[indexed.indices[i]]));
  }
  // The best palette for this square is a lattice with a step of 16, and a dither spans one step.
  CHECK(worst <= (side == 15 ? 0 : 24));
  CHECK(indexed.palette[indexed.indices.back()] == background);
}

TEST_CASE("colour spreads into empty pixels as far as asked, and alpha does not") {
  Image8 image(8, 1);
  image.at(0, 0) = {200, 0, 0, 1};
  image.at(2, 0) = {0, 100, 0, 255};
  spread_color(image, 2);
  const Rgba8 green{0, 100, 0, 0};
  CHECK(image.pixels ==
        std::vector<Rgba8>{
            {200, 0, 0, 1}, {100, 50, 0, 0}, {0, 100, 0, 255}, green, green, {}, {}, {}});
}

}  // namespace pfx
