#include "golden/check.hpp"

#include <algorithm>

#include "image/decode.hpp"
#include "image/encode.hpp"
#include "image/png_chunks.hpp"

namespace pfx {
namespace {

/// Browsers take PNG for straight alpha, and would hide light that has no coverage.
std::string png_to_show(const StoredImage& image) {
  Image8 shown = premultiplied_levels(image);
  for (Rgba8& pixel : shown.pixels) {
    const uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    const auto divided = [&](uint8_t level) {
      return static_cast<uint8_t>(alpha == 0 ? 0 : (level * 255 + alpha / 2) / alpha);
    };
    pixel = {divided(pixel.r), divided(pixel.g), divided(pixel.b), alpha};
  }
  return encode_png(shown);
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
                file_location(name.string()));
  }
  // The decoder would take the first frame for the whole, and differences after it would pass.
  if (bytes.starts_with(kPngSignature) &&
      bytes.substr(0, bytes.find("IDAT")).find({"\0\0\0\bacTL", 8}) != std::string_view::npos) {
    throw Error(Failure::input, "this PNG is an animation; compare folders of frames instead",
                file_location(name.string()));
  }
  return {decode_image16(bytes, name.string())};
}

Check check_images(const std::optional<StoredImage>& expected,
                   const std::optional<StoredImage>& actual, const Thresholds& thresholds,
                   bool pictures) {
  Check check{.verdict = expected && actual ? Verdict::failed : Verdict::missing,
              .thresholds = thresholds,
              .expected_size = dimensions_of(expected),
              .actual_size = dimensions_of(actual)};
  if (expected && actual && expected->same_size(*actual)) {
    check.difference = compare_images(*expected, *actual, thresholds);
    check.verdict = check.difference->passes ? Verdict::passed : Verdict::failed;
  }
  if (pictures && check.verdict != Verdict::passed) {
    check.expected_png = expected ? png_to_show(*expected) : "";
    check.actual_png = actual ? png_to_show(*actual) : "";
    check.heat_png = expected && actual ? encode_png(heat_map(*expected, *actual, thresholds)) : "";
  }
  return check;
}

}  // namespace pfx
