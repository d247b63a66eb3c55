// From the engines' functions of age or time to a scene's curves and keyframes.
#pragma once

#include "importers/curves.hpp"
#include "scene/scene.hpp"

namespace pfx::importers {

constexpr double kDegreesPerRadian = 57.29577951308232;

/// Cubic Hermite segments, held outside the keys. An infinite slope makes its segment a step.
struct Spline {
  struct Point {
    double time = 0;
    double value = 0;
    double slope_in = 0;
    double slope_out = 0;
  };

  std::vector<Point> points;

  /// 0 if it has no points.
  [[nodiscard]] double at(double time) const;
};

// What a value's corners are judged by.
inline Color as_point(double value) {
  return {value, 0, 0, 0};
}

inline Color as_point(const Span& value) {
  return {value.min, value.max, 0, 0};
}

inline Color as_point(const Vec3& value) {
  return {value, 0};
}

inline Color as_point(const Color& value) {
  return value;
}

inline Color as_point(const Extent& value) {
  return {value.value, 0};
}

inline Color as_point(const Direction& value) {
  return {value.vector, value.degrees.value_or(0)};
}

Color as_point(const ColorRange& value);

/// Few keys that follow a function from 0 to `length`; one, if that is 0.
template <class Function>
auto fit_track(const Function& function, double length = 1) {
  using T = decltype(function(0.0));
  constexpr double kTolerance = 0.006;
  if (length <= 0) {
    return Track<T>(function(0.0));
  }
  std::vector<Key<T>> keys;
  for (const double share :
       corner_times([&](double x) { return as_point(function(x * length)); }, kTolerance)) {
    keys.push_back({share * length, function(share * length)});
  }
  return make_track(keys, length);
}

/// A curve of plain numbers.
NumberTrack fit_curve(const std::function<double(double)>& function);

bool is_always(const NumberTrack& track, double value);
void multiply(NumberTrack& track, double factor);

/// Unless its strength is always 0. Returns the force, or null.
Force* add_force(Emitter& emitter, ForceType type, const Factored& strength);

/// One of these colours for each particle.
ColorRange choice_of(std::vector<Color> colors);

/// The sRGB transfer function on the first three channels, continued past 1.
Color decoded(const Color& srgb);
Color encoded(const Color& linear);

/// Brings an emitter's colours within 0 to 1, by moving what is above into its `intensity` and
/// `alpha_over_life`. Rounds them and its curves where that does not show, and drops what a trail
/// without a head has no use for.
void settle(Emitter& emitter, ColorSpace space);

}  // namespace pfx::importers
