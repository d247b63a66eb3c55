#include <deque>
#include <stdexcept>

#include "image/alpha.hpp"
#include "output/animation/encoder.hpp"
#include "output/pattern.hpp"

namespace pfx {
namespace {

/// One plane on its way to one file.
struct Track {
  Track(const fs::path& path, const FileFormat& format, const AnimationSpec& clip)
      : has_alpha(clip.has_alpha), file(path), encoder(format.make_encoder(file, clip)) {}

  bool has_alpha;
  PendingFile file;
  std::unique_ptr<AnimationEncoder> encoder;
};

class AnimationSink : public Sink {
 public:
  AnimationSink(std::vector<fs::path> files, const FileFormat& format, SequenceInfo info,
                const OutputOptions& options)
      : files_(std::move(files)), format_(format), info_(std::move(info)), options_(options) {}

  void write(Frame frame) override {
    for (size_t i = 0; i < files_.size(); ++i) {
      Plane& plane = frame.planes.at(i);
      if (written_ == 0) {
        tracks_.emplace_back(files_[i], format_, clip_for(plane.kind));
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
    const bool fits = format_.has(FileFormat::alpha) || format_.has(FileFormat::hard_alpha);
    return {.width = info_.width,
            .height = info_.height,
            .playback = Playback(info_),
            .loop = info_.loop,
            .has_alpha = fits && !info_.opaque && plane != kAddPlane,
            .premultiplied = premultiplied,
            .options = options_};
  }

  std::vector<fs::path> files_;
  const FileFormat& format_;
  SequenceInfo info_;
  OutputOptions options_;
  std::deque<Track> tracks_;  ///< never moved, since an encoder refers to its file
  size_t written_ = 0;
};

}  // namespace

std::unique_ptr<Sink> make_animation_sink(std::vector<fs::path> files, const FileFormat& format,
                                          const SequenceInfo& info, const OutputOptions& options) {
  return std::make_unique<AnimationSink>(std::move(files), format, info, options);
}

}  // namespace pfx
