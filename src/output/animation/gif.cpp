#include <cgif.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/pixels.hpp"
#include "image/quantize.hpp"
#include "output/animation/encoder.hpp"

namespace pfx {
namespace {

/// Delays are in hundredths of a second, and browsers stretch one hundredth to ten.
constexpr int64_t kShortestDelay = 2;

/// Each frame's delay; 0 for one that is left out. Frames that come too fast give way to the one
/// that is showing at each of the GIF's own times.
std::vector<int64_t> gif_delays(const Playback& playback) {
  std::vector<int64_t> delays(playback.count());
  int64_t shown = 0;
  for (size_t i = 0; i < delays.size(); ++i) {
    const double end = playback.start(i + 1) * 100 / playback.fps();
    if (end > static_cast<double>(shown) + 1e-6 || i == 0) {
      delays[i] = std::max<int64_t>(std::llround(end) - shown, kShortestDelay);
      shown += delays[i];
    }
  }
  return delays;
}

class GifEncoder : public AnimationEncoder {
 public:
  GifEncoder(PendingFile& file, const AnimationSpec& clip)
      : file_(file), clip_(clip), delays_(gif_delays(clip.playback)) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.attrFlags |= clip.loop ? 0 : CGIF_ATTR_NO_LOOP;
    config.attrFlags |= clip.has_alpha ? CGIF_ATTR_HAS_TRANSPARENCY : 0;
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES
    config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES;
#endif
    config.width = static_cast<uint16_t>(clip.width);
    config.height = static_cast<uint16_t>(clip.height);
    // Into memory first: a failed write throws, and that must not unwind through C.
    config.pContext = &buffer_;
    config.pWriteFn = [](void* buffer, const uint8_t* data, size_t size) {
      static_cast<std::string*>(buffer)->append(reinterpret_cast<const char*>(data), size);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
    flush(gif_ ? CGIF_OK : CGIF_ERROR);
  }

  void add(Image8 image) override {
    const int64_t delay = delays_[given_++];
    if (delay == 0) {
      return;
    }
    ++stored_;
    IndexedImage indexed =
        clip_.has_alpha ? index_with_transparency(std::move(image)) : quantize(image, 256);
    std::vector<uint8_t> palette;
    for (const Rgba8& color : indexed.palette) {
      palette.insert(palette.end(), {color.r, color.g, color.b});
    }
    CGIF_FrameConfig frame{};
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    frame.pLocalPalette = palette.data();
    frame.numLocalPaletteEntries = static_cast<uint16_t>(indexed.palette.size());
    frame.pImageData = indexed.indices.data();
    frame.delay = static_cast<uint16_t>(std::min<int64_t>(delay, UINT16_MAX));
    flush(cgif_addframe(gif_.get(), &frame));
  }

  void finish(Diagnostics& warnings) override {
    flush(cgif_close(gif_.release()));
    if (stored_ < given_) {
      warnings.warning(file_location(file_.target()),
                       fmt::format("a GIF plays at 50 fps at most, so {} of {} frames were left "
                                   "out; use --fps 50, or .webp or .apng",
                                   given_ - stored_, given_));
    }
  }

 private:
  /// Entry 0 is the transparent one. A GIF has no other alpha, so what is faint is dithered.
  [[nodiscard]] IndexedImage index_with_transparency(Image8 image) const {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        Rgba8& pixel = image.at(x, y);
        pixel = clip_.premultiplied ? straightened(pixel) : pixel;
        pixel = from_level(pixel.a) > 0.5F + ordered_dither(x, y) ? pixel : Rgba8{};
      }
    }
    IndexedImage indexed = quantize(image, 255);
    indexed.palette.insert(indexed.palette.begin(), Rgba8{});
    for (size_t i = 0; i < indexed.indices.size(); ++i) {
      indexed.indices[i] =
          static_cast<uint8_t>(image.pixels[i].a == 0 ? 0 : indexed.indices[i] + 1);
    }
    return indexed;
  }

  void flush(int result) {
    if (result != CGIF_OK) {
      throw Error(Failure::output, fmt::format("the GIF encoder failed with code {}", result),
                  file_location(file_.target()));
    }
    file_.append(std::exchange(buffer_, {}));
  }

  PendingFile& file_;
  AnimationSpec clip_;
  std::vector<int64_t> delays_;
  std::string buffer_;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
  size_t given_ = 0;
  size_t stored_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_gif(PendingFile& file, const AnimationSpec& clip) {
  return std::make_unique<GifEncoder>(file, clip);
}

}  // namespace pfx
