// What the animation formats have in common. Each streams its frames to the file.
#pragma once

#include "output/format.hpp"
#include "output/timing.hpp"

namespace pfx {

struct AnimationSpec {
  int width = 0;
  int height = 0;
  Playback playback;
  bool loop = false;
  bool has_alpha = false;  ///< if not, every frame is opaque
  bool premultiplied = false;
  OutputOptions options;
};

class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;
  /// Called once for each frame of the playback.
  virtual void add(Image8 image) = 0;
  /// Completes the file's contents; the caller commits it.
  virtual void finish(Diagnostics& warnings) = 0;
};

}  // namespace pfx
