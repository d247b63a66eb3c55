// Ranges and curves, built in the shortest form that a scene has for them.
#pragma once

#include <cmath>
#include <functional>

#include "scene/track.hpp"

namespace pfx::importers {

using Span = Range<double>;

inline Span ordered(double a, double b) {
  return {std::min(a, b), std::max(a, b)};
}

inline Span around(double centre, double reach) {
  return ordered(centre - reach, centre + reach);
}

inline Span operator*(const Span& span, double factor) {
  return ordered(span.min * factor, span.max * factor);
}

inline Span operator+(const Span& span, double shift) {
  return {span.min + shift, span.max + shift};
}

inline double mean(const Span& span) {
  return (span.min + span.max) / 2;
}

inline double half_width(const Span& span) {
  return (span.max - span.min) / 2;
}

inline bool varies(const Span& span) {
  return span.min != span.max;
}

inline bool same(const Span& a, const Span& b) {
  return a.min == b.min && a.max == b.max;
}

inline bool same(const ColorRange& a, const ColorRange& b) {
  return a.min == b.min && a.max == b.max && a.choose == b.choose;
}

inline bool same(const Direction& a, const Direction& b) {
  return a.degrees == b.degrees && a.vector == b.vector;
}

template <int kSize>
bool same(const glm::vec<kSize, double>& a, const glm::vec<kSize, double>& b) {
  return a == b;
}

inline bool same(const Extent& a, const Extent& b) {
  return a.value == b.value;
}

inline bool same(double a, double b) {
  return a == b;
}

/// Rounds the keys' times and makes them ascend, so that two at one time are a jump, and drops
/// keys that change nothing. No key may be later than `end`.
template <class T>
Track<T> make_track(const std::vector<Key<T>>& keys, double end = 1) {
  constexpr double kPerUnit = 1e4;
  std::vector<Key<T>> kept;
  for (const Key<T>& key : keys) {
    const double earliest = kept.empty() ? 0 : std::round(kept.back().time * kPerUnit) + 1;
    const double time = std::max(std::round(std::min(key.time, end) * kPerUnit), earliest);
    const size_t count = kept.size();
    if (time > std::round(end * kPerUnit) && count > 0) {
      continue;
    }
    if (count >= 2 && same(kept[count - 1].value, key.value) &&
        same(kept[count - 2].value, key.value)) {
      kept.pop_back();
    }
    kept.push_back({time / kPerUnit, key.value});
  }
  const bool level = kept.size() == 1 || (kept.size() == 2 && same(kept[0].value, kept[1].value));
  return level ? Track<T>(kept[0].value) : Track<T>(std::move(kept));
}

/// The times in 0..1 of few keys whose straight lines follow the function, to within a share of
/// its largest value.
std::vector<double> corner_times(const std::function<Color(double)>& function,
                                 double tolerance = 0.002);

/// A field and the curve that multiplies it.
struct Factored {
  NumberTrack base{1.0};
  NumberTrack curve{1.0};
};

/// Moves into the base what all keys have in common: [[10, 20], [5, 10]] is [10, 20] times
/// [1, 0.5]. With nothing in common the base is 1.
Factored factor(const NumberTrack& curve);

/// Puts channels that are 8-bit levels but for a float's error on those levels, so that the
/// colour is written in hex.
Color snap_color(Color color);

}  // namespace pfx::importers
