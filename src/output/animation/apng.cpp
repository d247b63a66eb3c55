#include "image/png_chunks.hpp"
#include "output/animation/encoder.hpp"

namespace pfx {
namespace {

class ApngEncoder : public AnimationEncoder {
 public:
  ApngEncoder(PendingFile& file, const AnimationSpec& clip) : file_(file), clip_(clip) {
    file_.append(png_header(clip.width, clip.height, 8, clip.has_alpha, true));
    const uint32_t plays = clip.loop ? 0 : 1;
    chunk("acTL", big_endian(static_cast<uint32_t>(clip.playback.count())) + big_endian(plays));
  }

  void add(Image8 image) override {
    const bool first = chunk_number_ == 0;
    const Playback& playback = clip_.playback;
    const Fraction delay = to_fraction(playback.length(index_++) / playback.fps(), UINT16_MAX);
    const std::string at_origin(8, '\0');
    const std::string replace_all(2, '\0');  // no disposal, no blending
    chunk("fcTL", big_endian(chunk_number_++) + big_endian(clip_.width) + big_endian(clip_.height) +
                      at_origin + big_endian(static_cast<uint32_t>(delay.numerator), 2) +
                      big_endian(static_cast<uint32_t>(delay.denominator), 2) + replace_all);
    const std::string data = png_pixel_data(image, clip_.has_alpha, clip_.options.compression);
    if (first) {
      chunk("IDAT", data);
    } else {
      chunk("fdAT", big_endian(chunk_number_++) + data);
    }
  }

  void finish(Diagnostics& /*warnings*/) override { chunk("IEND", ""); }

 private:
  void chunk(std::string_view type, std::string_view data) {
    std::string bytes;
    append_png_chunk(bytes, type, data);
    file_.append(bytes);
  }

  PendingFile& file_;
  AnimationSpec clip_;
  size_t index_ = 0;
  uint32_t chunk_number_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_apng(PendingFile& file, const AnimationSpec& clip) {
  return std::make_unique<ApngEncoder>(file, clip);
}

}  // namespace pfx
