// From a data plane as it was drawn to the numbers that a file holds.
#pragma once

#include <map>

#include "image/frame.hpp"

namespace pfx {

/// Data counts only where there is enough to round to a level of alpha.
constexpr float kLeastCoverage = 0.5F / 255;

/// Of the planes that have a scaling.
using PlaneRanges = std::map<PlaneKind, PlaneRange>;

/// Clears what is too faint to count, and turns motion into shares of the frame for `step` times
/// the time to the next frame. Widens `found` to hold the magnitudes, and returns how far the
/// picture moves, in whole pixels.
int tidy_data(Plane& plane, double step, PlaneRanges& found);

void widen(PlaneRanges& ranges, const PlaneRanges& more);

/// Those of the planes whose ranges depend on what all the frames hold.
std::vector<PlaneKind> open_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                                   PixelType type);

/// The range of each of the planes that has a scaling: as given, or else around what was found.
PlaneRanges settle_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                          const PlaneRanges& found, PixelType type);

/// One number of the metadata, such as the "scale" of motion.
struct RangeFact {
  PlaneKind plane;
  std::string_view word;
  double value;

  [[nodiscard]] std::string key() const {
    return std::string(plane->name).append("_").append(word);
  }
};
std::vector<RangeFact> range_facts(const PlaneRanges& ranges);

/// How far a plane's values are spread past the silhouette, in pixels. `reach` is from tidy_data().
int spread_distance(PlaneKind kind, int reach);

/// Spreads tidied values, and stores them. `emission` is the emissive plane, of the same size, for
/// a plane that holds it; without it such a plane keeps its coverage.
template <class T>
Image<T> store_data(ImageF values, PlaneKind kind, int reach, const PlaneRanges& ranges,
                    const ImageF* emission);

/// Tidies and stores each of a frame's data planes in its place, with motion to the next frame.
void store_frame_data(Frame& frame, const PlaneRanges& ranges, PixelType type, bool with_emission);

}  // namespace pfx
