// What the animation formats have in common. Each streams its frames to the file.
#pragma once

#include <memory>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "image/image.hpp"
#include "output/format.hpp"

namespace pfx {

struct AnimationSpec {
  FileFormat format = FileFormat::apng;
  int width = 0;
  int height = 0;
  size_t frame_count = 0;
  double fps = 30;
  bool loop = false;
  bool has_alpha = false;  ///< if not, every frame is opaque
  bool premultiplied = false;
  OutputOptions options;
};

class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;
  /// Called frame_count times.
  virtual void add(Image8 image) = 0;
  /// Completes the file's contents; the caller commits it.
  virtual void finish(Diagnostics& warnings) = 0;
};

// The file must outlive the encoder.
std::unique_ptr<AnimationEncoder> make_apng_encoder(PendingFile& file, const AnimationSpec& clip);
std::unique_ptr<AnimationEncoder> make_gif_encoder(PendingFile& file, const AnimationSpec& clip);
std::unique_ptr<AnimationEncoder> make_webp_encoder(PendingFile& file, const AnimationSpec& clip);
std::unique_ptr<AnimationEncoder> make_video_encoder(PendingFile& file, const AnimationSpec& clip);

}  // namespace pfx
