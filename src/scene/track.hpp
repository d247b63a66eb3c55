// Sampling keyframes and curves.
#pragma once

#include <algorithm>

#include "scene/values.hpp"

namespace pfx {

/// How far along a segment the value is, when `s` of its time has gone by.
inline double ease(Interpolation interpolation, double s) {
  switch (interpolation) {
    case Interpolation::step:
      return 0;
    case Interpolation::ease_in:
      return s * s;
    case Interpolation::ease_out:
      return s * (2 - s);
    case Interpolation::ease_in_out:
      return s * s * (3 - 2 * s);
    default:
      return s;
  }
}

/// Times within this many seconds are equal.
constexpr double kInstant = 1e-9;

/// The track at a time, held outside its keys. value_of(i) gives key i as a number or a vector.
template <class T, class ValueOf>
auto sample(const Track<T>& track, double time, ValueOf value_of) {
  const auto& keys = track.keys;
  const size_t last = keys.size() - 1;
  if (last == 0 || time <= keys.front().time) {
    return value_of(size_t{0});
  }
  if (time + kInstant >= keys.back().time) {
    return value_of(last);
  }
  const auto is_before = [](double t, const Key<T>& key) { return t < key.time; };
  const auto b = static_cast<size_t>(
      std::upper_bound(keys.begin() + 1, keys.end() - 1, time + kInstant, is_before) -
      keys.begin());
  const size_t a = b - 1;
  const double span = keys[b].time - keys[a].time;
  const double s = std::max(time - keys[a].time, 0.0) / span;
  const auto from = value_of(a);
  const auto change = value_of(b) - from;
  if (track.interpolation != Interpolation::smooth) {
    return from + change * ease(track.interpolation, s);
  }
  // A cubic Hermite spline whose slope at a key is that of the chord between its neighbours.
  const auto slope = [&](size_t i) {
    const size_t before = i == 0 ? 0 : i - 1;
    const size_t after = std::min(i + 1, last);
    return (value_of(after) - value_of(before)) * (span / (keys[after].time - keys[before].time));
  };
  return from + change * (s * s * (3 - 2 * s)) + slope(a) * (s * (1 - s) * (1 - s)) +
         slope(b) * (s * s * (s - 1));
}

/// For tracks of plain numbers, vectors or colours.
template <class T>
T sample(const Track<T>& track, double time) {
  return sample(track, time, [&](size_t i) { return track.keys[i].value; });
}

/// The largest number that any particle can get from the track.
inline double largest(const NumberTrack& track) {
  double low = track.first().min;
  double high = low;
  for (const auto& key : track.keys) {
    low = std::min({low, key.value.min, key.value.max});
    high = std::max({high, key.value.min, key.value.max});
  }
  // Each of the spline's two slope terms overshoots by at most 4/27 of the keys' spread.
  return track.interpolation == Interpolation::smooth ? high + (high - low) * 8 / 27 : high;
}

}  // namespace pfx
