// What the numbers of the data planes stand for, as found from what the frames hold.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "image/frame.hpp"

namespace pfx {

/// Data counts only where there is enough to round to a level of alpha.
constexpr float kLeastCoverage = 0.5F / 255;

/// Of the planes that have a scaling.
using PlaneRanges = std::map<PlaneKind, PlaneRange>;

/// What was seen in the data planes of some frames.
struct Findings {
  PlaneRanges extremes;
  std::vector<double> speeds;      ///< of each frame that moves: its fastest, but for a few texels
  std::map<int, size_t> glows;     ///< how many texels shine, by step of brightness
  std::array<double, 4> albedo{};  ///< summed, each texel times its coverage

  void add(const Findings& more);
  /// The mean colour of the smoke, in sRGB. Nothing if there was none.
  [[nodiscard]] std::optional<Rgba8> tint() const;
};

constexpr Rgba8 kNoTint{255, 255, 255, 255};

/// As "#rrggbb".
std::string tint_text(Rgba8 tint);

/// Clears what is too faint to count, and turns motion into shares of the frame for `step` times
/// the time to the next frame. Adds to `found`, and returns how far the picture moves, in whole
/// pixels.
int tidy_data(Plane& plane, double step, Findings& found);

/// Those of the planes whose ranges depend on what all the frames hold.
std::vector<PlaneKind> open_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                                   PixelType type);

/// The range of each of the planes that has a scaling: as given, or else around what was found.
/// Eight bits are too few to spend on outliers, so there those are left outside.
PlaneRanges settle_ranges(const std::vector<PlaneKind>& planes, const PlaneRanges& given,
                          const Findings& found, PixelType type);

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

}  // namespace pfx
