// From a data plane as it was drawn to the numbers that a file holds.
#pragma once

#include <functional>

#include "image/plane_ranges.hpp"

namespace pfx {

/// How the six-way maps hold fire.
enum class FireLayout {
  left_out,  ///< both have the smoke's coverage as alpha
  apart,     ///< the negative one has the emission instead
  /// For a shader that multiplies the emission by the positive map's alpha, as Unity's does. That
  /// alpha is raised to carry it, and the maps are divided by as much.
  carried,
  all_carried,  ///< so is the emissive plane
};

/// Where engines differ.
struct DataConvention {
  FireLayout fire = FireLayout::carried;
  bool is_green_down = false;  ///< in normals
};

/// How far a plane's values are spread past the silhouette, in pixels. `reach` is from tidy_data().
int spread_distance(PlaneKind kind, int reach);

/// Spreads a plane's tidied values, and stores them. `values_of` gives those of any plane that
/// planes_to_draw() lists, all of one size.
template <class T>
Image<T> store_data(PlaneKind kind, const std::function<ImageF(PlaneKind)>& values_of, int reach,
                    const PlaneRanges& ranges, const DataConvention& convention);

/// Tidies and stores each of a frame's data planes in its place, with motion to the next frame.
void store_frame_data(Frame& frame, const PlaneRanges& ranges, PixelType type,
                      const DataConvention& convention);

}  // namespace pfx
