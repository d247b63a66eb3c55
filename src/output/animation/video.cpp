// MP4, WebM and ProRes, through the ffmpeg program.
#include <fmt/core.h>

#include <system_error>

#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "base/text.hpp"
#include "image/pixels.hpp"
#include "image/spread.hpp"
#include "output/animation/encoder.hpp"

namespace pfx {
namespace {

struct VideoCodec {
  std::string pixel_format;
  std::string arguments;
  bool needs_even_sides = false;
};

bool is_small(const AnimationSpec& clip) {
  return clip.options.compression == Compression::small;
}

int loss_of(const AnimationSpec& clip) {
  return 100 - clip.options.quality.value_or(90);
}

std::vector<std::string> ffmpeg_command(const VideoCodec& codec, const AnimationSpec& clip,
                                        const Rect& area, const fs::path& file) {
  const Fraction rate = to_fraction(clip.playback.fps(), 1'001'000);
  // Colour is tagged twice: ProRes takes the tags from the frames, the others from the options.
  // The thread count is fixed, and version strings are left out, so that the bytes repeat.
  const std::string words = fmt::format(
      "ffmpeg -nostdin -loglevel error -xerror -y "
      "-f rawvideo -pixel_format rgba -video_size {}x{} -framerate {}/{} -i pipe:0 "
      "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+bitexact,format={},"
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
      "-threads 4 -fflags +bitexact -flags:v +bitexact {}",
      area.width, area.height, rate.numerator, rate.denominator, codec.pixel_format,
      codec.arguments);
  const std::vector<std::string_view> parts = split(words, ' ');
  std::vector<std::string> command(parts.begin(), parts.end());
  command.push_back("file:" + path_text(file));  // so that no name is an option or a protocol
  return command;
}

class VideoEncoder : public AnimationEncoder {
 public:
  VideoEncoder(const PendingFile& file, const AnimationSpec& clip, const VideoCodec& codec)
      : where_(file_location(file.target())),
        clip_(clip),
        area_{0, 0, clip.width + (codec.needs_even_sides ? clip.width % 2 : 0),
              clip.height + (codec.needs_even_sides ? clip.height % 2 : 0)},
        ffmpeg_(ffmpeg_command(codec, clip, area_, file.partial())) {}

  void add(Image8 image) override {
    if (is_padded()) {
      image = crop_clamped(image, area_);
    }
    if (clip_.has_alpha && !clip_.premultiplied) {
      spread_color(image, 8);  // a lossy codec smears hidden colour into the visible edge
    }
    if (!ffmpeg_.feed({reinterpret_cast<const char*>(image.pixels.data()),
                       image.pixels.size() * sizeof(Rgba8)})) {
      fail(ffmpeg_.wait());
    }
  }

  void finish(Diagnostics& warnings) override {
    // After some errors, such as a full disk, the exit code is still 0.
    if (const auto outcome = ffmpeg_.wait(); !outcome.failure.empty() || has_error(outcome)) {
      fail(outcome);
    }
    if (!clip_.playback.is_even()) {
      warnings.warning(where_,
                       "a video shows each frame equally long, so what 'time_curve' gives more "
                       "frames plays slower; .webp, .apng and .gif keep the effect's pace");
    }
    if (is_padded()) {
      warnings.warning(where_, fmt::format("MP4 needs even sides, so the edge was repeated to make "
                                           "{0}x{1}; use --size {0}x{1}",
                                           area_.width, area_.height));
    }
  }

 private:
  [[nodiscard]] bool is_padded() const {
    return area_.width != clip_.width || area_.height != clip_.height;
  }

  static bool has_error(const ChildProcess::Outcome& outcome) {
    return lower_case(outcome.messages).find("error") != std::string::npos;
  }

  [[noreturn]] void fail(const ChildProcess::Outcome& outcome) const {
    std::string message = "ffmpeg failed";
    message += outcome.failure.empty() ? "" : " with " + outcome.failure;
    message += outcome.messages.empty() ? "" : ":\n" + printable(trim(outcome.messages));
    throw Error(Failure::output, message, where_);
  }

  Location where_;
  AnimationSpec clip_;
  Rect area_;
  ChildProcess ffmpeg_;
};

std::unique_ptr<AnimationEncoder> make_video(PendingFile& file, const AnimationSpec& clip,
                                             const VideoCodec& codec) {
  try {
    return std::make_unique<VideoEncoder>(file, clip, codec);
  } catch (const std::system_error& error) {
    throw Error(Failure::output,
                fmt::format("video needs the ffmpeg program, which could not be started ({}); "
                            "install it ({} install ffmpeg), or write .webp, .apng or .gif",
                            error.code().message(), os::kIsWindows ? "winget" : "apt"),
                file_location(file.target()));
  }
}

}  // namespace

std::unique_ptr<AnimationEncoder> make_mp4(PendingFile& file, const AnimationSpec& clip) {
  // CRF 0 would switch to a lossless profile that few players have.
  const std::string arguments =
      fmt::format("-c:v libx264 -preset {} -crf {} -movflags +faststart -f mp4",
                  is_small(clip) ? "slow" : "veryfast", 12 + loss_of(clip) * 39 / 100);
  return make_video(file, clip, {"yuv420p", arguments, true});
}

std::unique_ptr<AnimationEncoder> make_webm(PendingFile& file, const AnimationSpec& clip) {
  const std::string arguments =
      fmt::format("-c:v libvpx-vp9 -cpu-used {} -b:v 0 -crf {} -auto-alt-ref 0 -f webm",
                  is_small(clip) ? 1 : 4, 15 + loss_of(clip) * 48 / 100);
  return make_video(file, clip, {clip.has_alpha ? "yuva420p" : "yuv420p", arguments});
}

std::unique_ptr<AnimationEncoder> make_mov(PendingFile& file, const AnimationSpec& clip) {
  return make_video(file, clip,
                    {clip.has_alpha ? "yuva444p10le" : "yuv444p10le",
                     "-c:v prores_ks -profile:v 4444 -vendor apl0 -movflags +write_colr -f mov"});
}

}  // namespace pfx
