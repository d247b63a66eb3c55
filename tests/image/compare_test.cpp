#include "image/compare.hpp"

#include <cmath>

#include "image/pixels.hpp"
#include "image/ssim.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

StoredImage flat_image(Rgba8 color, AlphaUse alpha = AlphaUse::straight) {
  return {change_depth<uint16_t>(Image8(20, 10, color)), alpha};
}

TEST_CASE("an error of 2 levels passes and one of 3 fails, in each channel") {
  const StoredImage grey = flat_image({100, 100, 100, 200}, AlphaUse::premultiplied);
  for (const auto channel : {&Rgba16::r, &Rgba16::g, &Rgba16::b, &Rgba16::a}) {
    StoredImage other = grey;
    other.pixels.at(7, 4).*channel += 2 * 257;
    CHECK(compare_images(grey, other, {}).passes);
    other.pixels.at(7, 4).*channel += 257;
    const Difference difference = compare_images(grey, other, {});
    CHECK_FALSE(difference.passes);
    CHECK(difference.failing_area == Rect{7, 4, 1, 1});
    CHECK(difference.largest == 3);
    CHECK(difference.mean == Approx(3.0 / 800));
    CHECK(difference.psnr == Approx(10 * std::log10(255.0 * 255 * 800 / 9)));
    CHECK(compare_images(grey, other, {.tolerance = 3}).passes);
    CHECK(compare_images(grey, other, {.max_pixels = 1}).passes);
  }
}

TEST_CASE("a straight colour counts by its alpha, and premultiplied light without alpha in full") {
  CHECK(compare_images(flat_image({250, 0, 0, 51}), flat_image({200, 0, 0, 51}), {}).largest == 10);
  CHECK(compare_images(flat_image({9, 9, 9, 0}), flat_image({200, 0, 0, 0}), {}).passes);
  CHECK(compare_images(flat_image({9, 0, 0, 0}, AlphaUse::premultiplied),
                       flat_image({0, 0, 0, 0}, AlphaUse::premultiplied), {})
            .largest == 9);
}

TEST_CASE("an exact comparison sees hidden colour and the last of 16 bits") {
  const StoredImage clear = flat_image({0, 0, 0, 0});
  StoredImage other = clear;
  CHECK(compare_images(clear, other, {.exact = true}).passes);
  other.pixels.at(3, 8).g = 1;
  other.pixels.at(12, 2).a = 1;
  const Difference difference = compare_images(clear, other, {.max_pixels = 5, .exact = true});
  CHECK_FALSE(difference.passes);
  CHECK(difference.failing_pixels == 2);
  CHECK(difference.failing_area == Rect{3, 2, 10, 7});
}

TEST_CASE("the SSIM of flat images is the luminance term alone, at any size") {
  const double c1 = 2.55 * 2.55;
  const double red = (2.0 * 100 * 50 + c1) / (100 * 100 + 50 * 50 + c1);
  for (const int side : {1, 4, 30}) {
    CHECK(mean_ssim(Image8(side, side, {100, 7, 0, 255}), Image8(side, side, {50, 7, 0, 255})) ==
          Approx((red + 3) / 4));
  }
}

}  // namespace
}  // namespace pfx
