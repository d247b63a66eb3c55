// A raster and the work that waits to be done on it. All of that work is done on one band of rows
// after another, so each band is drawn while it is in the cache, and bands go to different threads.
#pragma once

#include <functional>
#include <vector>

#include "render/native/raster.hpp"

namespace pfx {

/// Draws the part of its area that is in one band. The part is widened to whole vectors, which may
/// pass the raster's right edge. A pixel's result must not depend on the part.
using DrawCall = std::function<void(Raster&, const Rect& part)>;

struct BandSpec {
  int jobs = 1;
  int rows_together = 1;  ///< no band parts a group of this many
};

class DeferredRaster {
 public:
  DeferredRaster(Size size, int channels, const BandSpec& spec);

  void clear(const glm::vec4& color);
  void add(const Rect& area, DrawCall call);
  /// Does all that waits.
  const Raster& finish();
  /// The same, for drawing to an area at once.
  Raster& open(const Rect& area);

  [[nodiscard]] int band_rows() const { return band_rows_; }
  [[nodiscard]] int jobs() const { return jobs_; }

 private:
  Raster raster_;
  int jobs_;
  int band_rows_;
  std::vector<std::pair<Rect, DrawCall>> waiting_;
  Rect drawn_;  ///< elsewhere it is blank
  glm::vec4 blank_{0};
};

}  // namespace pfx
