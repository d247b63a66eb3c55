#include "output/animation/animation.hpp"

#include <deque>
#include <stdexcept>

#include "image/flatten.hpp"
#include "output/animation/encoder.hpp"
#include "output/timing.hpp"

namespace pfx {
namespace {

std::unique_ptr<AnimationEncoder> make_encoder(PendingFile& file, const AnimationSpec& clip) {
  switch (clip.format) {
    case FileFormat::apng:
      return make_apng_encoder(file, clip);
    case FileFormat::gif:
      return make_gif_encoder(file, clip);
    case FileFormat::webp:
      return make_webp_encoder(file, clip);
    default:
      return make_video_encoder(file, clip);
  }
}

/// One plane on its way to one file.
struct Track {
  Track(const fs::path& path, const AnimationSpec& clip)
      : has_alpha(clip.has_alpha), file(path), encoder(make_encoder(file, clip)) {}

  bool has_alpha;
  PendingFile file;
  std::unique_ptr<AnimationEncoder> encoder;
};

class AnimationSink : public Sink {
 public:
  AnimationSink(std::vector<fs::path> files, FileFormat format, SequenceInfo info,
                const OutputOptions& options)
      : files_(std::move(files)), format_(format), info_(std::move(info)), options_(options) {}

  void write(Frame frame) override {
    for (size_t i = 0; i < files_.size(); ++i) {
      Plane& plane = frame.planes.at(i);
      if (written_ == 0) {
        tracks_.emplace_back(files_[i], clip_for(plane.kind));
      }
      auto& image = std::get<Image8>(plane.image);
      if (!tracks_[i].has_alpha) {
        lay_over_black(image, info_.alpha, info_.target_space);
      }
      tracks_[i].encoder->add(std::move(image));
    }
    ++written_;
  }

  std::vector<fs::path> finish(Diagnostics& warnings) override {
    if (written_ != info_.frames.size()) {
      throw std::logic_error("an animation did not get all of its frames");
    }
    for (Track& track : tracks_) {
      track.encoder->finish(warnings);
      track.file.close();
    }
    for (Track& track : tracks_) {
      track.file.commit();
    }
    return files_;
  }

 private:
  [[nodiscard]] AnimationSpec clip_for(PlaneKind plane) const {
    const bool premultiplied = info_.alpha == AlphaMode::premultiplied;
    // GIF's one bit is enough for hard alpha, unless there is light outside it.
    const bool fits = traits_of(format_).alpha ||
                      (format_ == FileFormat::gif && info_.hard_alpha && !premultiplied);
    return {.format = format_,
            .width = info_.width,
            .height = info_.height,
            .frame_count = info_.frames.size(),
            .fps = playback_fps(info_),
            .loop = info_.loop,
            .has_alpha = fits && !info_.opaque && plane != PlaneKind::split_add,
            .premultiplied = premultiplied,
            .options = options_};
  }

  std::vector<fs::path> files_;
  FileFormat format_;
  SequenceInfo info_;
  OutputOptions options_;
  std::deque<Track> tracks_;  ///< never moved, since an encoder refers to its file
  size_t written_ = 0;
};

}  // namespace

std::unique_ptr<Sink> make_animation_sink(std::vector<fs::path> files, FileFormat format,
                                          const SequenceInfo& info, const OutputOptions& options) {
  return std::make_unique<AnimationSink>(std::move(files), format, info, options);
}

}  // namespace pfx
