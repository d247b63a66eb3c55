// Supersampling and shutter blur, which are both means: over a pixel's samples, and over time.
#pragma once

#include "render/shader_library.hpp"
#include "render/target.hpp"

namespace pfx {

/// Draws an area of `to` from `from`, which is as large or a whole number of times larger.
void copy_area(ShaderLibrary& shaders, const Target& from, Target& to, const Rect& area,
               const Blending& blending = kReplace);

/// A target that is drawn any number of times for each frame, and the mean of those pictures.
/// A single picture of the frame's own size is its own mean, and costs nothing more.
class Canvas {
 public:
  Canvas(ShaderLibrary& shaders, Size frame_size, int supersample,
         const std::optional<BandSpec>& native = {});

  /// Starts a picture. The colour must be the same each time.
  Target& begin(const glm::vec4& color);

  /// Ends it, after which nothing that it was drawn from is read any more.
  void end();

  /// The mean of the pictures since the last call, at the frame's size. It may be drawn on.
  Target& finish();

  [[nodiscard]] Target& picture() { return picture_; }

 private:
  void add_picture();

  ShaderLibrary& shaders_;
  Size frame_size_;
  std::optional<BandSpec> native_;
  Target picture_;
  std::optional<Target> mean_;
  int pictures_ = 0;  ///< begun for this frame
  int averaged_ = 0;
};

}  // namespace pfx
