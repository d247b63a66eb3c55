// What the animation formats have in common. Each streams its frames to the file.
#pragma once

#include "output/format.hpp"

namespace pfx {

struct AnimationSpec {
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

}  // namespace pfx
