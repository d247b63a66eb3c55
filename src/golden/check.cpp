#include "golden/check.hpp"

#include <algorithm>

#include "image/decode.hpp"
#include "image/encode.hpp"
#include "image/pixels.hpp"
#include "image/png_chunks.hpp"

namespace pfx {
namespace {

/// Browsers take PNG for straight alpha, and would hide light that has no coverage.
std::string png_to_show(const StoredImage& image) {
  Image8 shown = premultiplied_levels(image);
  std::ranges::transform(shown.pixels, shown.pixels.begin(), straightened);
  return encode_png(shown);
}

Pictures pictures_of(const std::optional<StoredImage>& expected,
                     const std::optional<StoredImage>& actual, const Thresholds& thresholds,
                     const char* channel = "") {
  return {channel, expected ? png_to_show(*expected) : "", actual ? png_to_show(*actual) : "",
          expected && actual ? encode_png(heat_map(*expected, *actual, thresholds)) : ""};
}

/// One channel as an opaque grey picture.
std::optional<StoredImage> channel_of(std::optional<StoredImage> image, uint16_t Rgba16::*channel) {
  for (size_t i = 0; image && i < image->pixels.pixels.size(); ++i) {
    Rgba16& pixel = image->pixels.pixels[i];
    pixel = {pixel.*channel, pixel.*channel, pixel.*channel, UINT16_MAX};
  }
  return image;
}

std::optional<Dimensions> dimensions_of(const std::optional<StoredImage>& image) {
  if (!image) {
    return std::nullopt;
  }
  return Dimensions{image->pixels.width, image->pixels.height};
}

}  // namespace

StoredImage decode_stored(std::string_view bytes, const fs::path& name) {
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error(Failure::input, "this is a Git LFS pointer, not the image; run 'git lfs pull'",
                file_location(name));
  }
  // The decoder would take the first frame for the whole, and differences after it would pass.
  if (bytes.starts_with(kPngSignature) &&
      bytes.substr(0, bytes.find("IDAT")).find({"\0\0\0\bacTL", 8}) != std::string_view::npos) {
    throw Error(Failure::input, "this PNG is an animation; compare folders of frames instead",
                file_location(name));
  }
  return {decode_image16(bytes, path_text(name))};
}

Check check_images(const std::optional<StoredImage>& expected,
                   const std::optional<StoredImage>& actual, const Thresholds& thresholds,
                   bool pictures) {
  Check check{.verdict = expected && actual ? Verdict::failed : Verdict::missing,
              .thresholds = thresholds,
              .is_data = (actual ? actual : expected)->alpha == AlphaUse::data,
              .expected_size = dimensions_of(expected),
              .actual_size = dimensions_of(actual)};
  if (expected && actual && expected->same_size(*actual)) {
    check.difference = compare_images(*expected, *actual, thresholds);
    check.verdict = check.difference->passes ? Verdict::passed : Verdict::failed;
  }
  if (pictures && check.verdict != Verdict::passed && check.is_data) {
    for (const auto& [name, channel] : {std::pair("Red", &Rgba16::r),
                                        {"Green", &Rgba16::g},
                                        {"Blue", &Rgba16::b},
                                        {"Alpha", &Rgba16::a}}) {
      check.pictures.push_back(pictures_of(channel_of(expected, channel),
                                           channel_of(actual, channel), thresholds, name));
    }
  } else if (pictures && check.verdict != Verdict::passed) {
    check.pictures = {pictures_of(expected, actual, thresholds)};
  }
  return check;
}

}  // namespace pfx
