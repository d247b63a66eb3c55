// From a target to pixels in memory. Only the area that was drawn to is read.
#pragma once

#include "image/alpha.hpp"
#include "render/target.hpp"

namespace pfx {

Frame read_frame(Target& light, ColorSpace space, const ExportSettings& settings);

/// Turns what was drawn for a data plane into its texels, wherever that now is.
class PlaneReader {
 public:
  using Resolve = std::function<void(const Raster& drawn, const Rect& part, ImageF& plane)>;

  /// If GL has it, `use_filter` must put in use a program that does what `resolve` does.
  ImageF read(Target& drawn, const Resolve& resolve, const std::function<void()>& use_filter);

 private:
  std::optional<Target> filtered_;
};

}  // namespace pfx
