// libwebp encodes each frame, and the RIFF container is written here: WebPAnimEncoder would keep
// the whole animation in memory, and merge frames that are equal.
#include <fmt/core.h>
#include <webp/encode.h>

#include <algorithm>

#include "image/png_chunks.hpp"
#include "output/animation/encoder.hpp"

namespace pfx {
namespace {

std::string little_endian(size_t value, int size) {
  std::string bytes = big_endian(static_cast<uint32_t>(value), size);
  std::ranges::reverse(bytes);
  return bytes;
}

/// `data` must have an even size.
std::string riff_chunk(std::string_view type, std::string_view data) {
  return std::string(type).append(little_endian(data.size(), 4)).append(data);
}

WebPConfig webp_config(const AnimationSpec& clip) {
  const bool small = clip.options.compression == Compression::small;
  WebPConfig config;
  WebPConfigInit(&config);
  if (clip.options.quality) {
    config.quality = static_cast<float>(*clip.options.quality);
    config.method = small ? 5 : 2;
    config.use_sharp_yuv = 1;  // keeps the colour of small sparks
  } else {
    WebPConfigLosslessPreset(&config, small ? 6 : 1);
  }
  config.exact = static_cast<int>(clip.premultiplied);  // light where alpha is 0 is not hidden
  return config;
}

class WebpEncoder : public AnimationEncoder {
 public:
  WebpEncoder(PendingFile& file, const AnimationSpec& clip)
      : file_(file), clip_(clip), config_(webp_config(clip)) {
    constexpr int kAnimated = 0x02;
    constexpr int kHasAlpha = 0x10;
    const std::string flags = little_endian(kAnimated | (clip.has_alpha ? kHasAlpha : 0), 4);
    const std::string no_background(4, '\0');
    append(riff_chunk("RIFF", "WEBP"));
    append(riff_chunk("VP8X", flags + size_field()));
    append(riff_chunk("ANIM", no_background + little_endian(clip.loop ? 0 : 1, 2)));
  }

  void add(Image8 image) override {
    constexpr int64_t kLongest = (1 << 24) - 1;
    constexpr char kNoBlending = 0x02;
    const int64_t milliseconds = std::min(clip_.playback.ticks(index_, 1000), kLongest);
    is_too_fast_ = is_too_fast_ || clip_.playback.fps() > clip_.playback.length(index_) * 1000 / 11;
    ++index_;
    const std::string at_origin(6, '\0');
    append(riff_chunk("ANMF", at_origin + size_field() + little_endian(milliseconds, 3) +
                                  kNoBlending + image_chunks(image)));
  }

  void finish(Diagnostics& warnings) override {
    file_.overwrite(4, little_endian(size_ - 8, 4));
    if (is_too_fast_) {
      warnings.warning(file_location(file_.target()),
                       "browsers slow a WebP of more than 90 fps down to 10; lower --fps");
    }
  }

 private:
  [[nodiscard]] std::string size_field() const {
    return little_endian(clip_.width - 1, 3) + little_endian(clip_.height - 1, 3);
  }

  /// The chunks of a still WebP that hold its pixels.
  std::string image_chunks(const Image8& image) {
    std::string still;
    WebPPicture picture;
    WebPPictureInit(&picture);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    picture.custom_ptr = &still;
    picture.writer = [](const uint8_t* data, size_t size, const WebPPicture* self) {
      static_cast<std::string*>(self->custom_ptr)->append(data, data + size);
      return 1;
    };
    const auto* pixels = reinterpret_cast<const uint8_t*>(image.pixels.data());
    if (WebPPictureImportRGBA(&picture, pixels, image.width * 4) == 0 ||
        WebPEncode(&config_, &picture) == 0) {
      fail(fmt::format("the WebP encoder failed with code {}",
                       static_cast<int>(picture.error_code)));
    }
    constexpr size_t kRiffHeader = 12;
    constexpr size_t kExtendedHeader = 18;
    return still.substr(kRiffHeader +
                        (still.substr(kRiffHeader, 4) == "VP8X" ? kExtendedHeader : 0));
  }

  void append(std::string_view bytes) {
    size_ += bytes.size();
    if (size_ >= UINT32_MAX) {
      fail("a WebP file holds at most 4 GB; use --quality, or .webm");
    }
    file_.append(bytes);
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw Error(Failure::output, message, file_location(file_.target()));
  }

  PendingFile& file_;
  AnimationSpec clip_;
  WebPConfig config_;
  size_t index_ = 0;
  size_t size_ = 0;
  bool is_too_fast_ = false;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_webp(PendingFile& file, const AnimationSpec& clip) {
  return std::make_unique<WebpEncoder>(file, clip);
}

}  // namespace pfx
