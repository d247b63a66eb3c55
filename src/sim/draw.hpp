// What one particle, known by its key, draws from a field. Drawing again gives the same value, so
// nothing that is fixed at birth needs to be stored.
#pragma once

#include <cmath>
#include <glm/common.hpp>

#include "base/math.hpp"
#include "base/random.hpp"
#include "scene/track.hpp"

namespace pfx {

inline double draw(const Range<double>& range, uint64_t key, Salt salt) {
  return range.min == range.max ? range.min
                                : range.min + (range.max - range.min) * uniform(key, salt);
}

inline Vec3 draw(const Range<Vec3>& range, uint64_t key, Salt salt) {
  const Vec3 share(uniform(key, salt[0]), uniform(key, salt[1]), uniform(key, salt[2]));
  return range.min + (range.max - range.min) * share;
}

inline size_t draw_index(size_t count, uint64_t key, Salt salt) {
  return static_cast<size_t>(uniform(key, salt) * static_cast<double>(count));
}

inline Color draw(const ColorRange& range, uint64_t key, Salt salt) {
  if (!range.choose.empty()) {
    return range.choose[draw_index(range.choose.size(), key, salt)];
  }
  if (range.min == range.max) {
    return range.min;
  }
  const Color share = range.per_channel ? Color(uniform(key, salt[0]), uniform(key, salt[1]),
                                                uniform(key, salt[2]), uniform(key, salt[3]))
                                        : Color(uniform(key, salt));
  return range.min + (range.max - range.min) * share;
}

inline double clipped(double number) {
  return std::max(number, 0.0);
}

inline Vec3 clipped(const Vec3& vector) {
  return glm::max(vector, 0.0);
}

inline Color clipped(const Color& color) {
  return glm::clamp(color, 0.0, 1.0);
}

/// `at` is a time, a share of the life or a speed, as the track's keys are.
template <class T>
auto draw(const Track<T>& track, double at, uint64_t key, Salt salt) {
  if (track.constant() && !track.clamp) {
    return draw(track.first(), key, salt);
  }
  return sample(track, at, [&](size_t i) {
    const auto value = draw(track.keys[i].value, key, track.per_key ? salt[i] : salt);
    return track.clamp ? clipped(value) : value;
  });
}

inline bool is_one_value(const Range<double>& range) {
  return range.min == range.max;
}

inline bool is_one_value(const ColorRange& range) {
  return range.choose.empty() && range.min == range.max;
}

/// Is it this number for every particle, always?
inline bool always(const NumberTrack& track, double value) {
  return track.constant() && is_one_value(track.first()) && track.first().min == value;
}

inline bool always_white(const ColorTrack& track) {
  return track.constant() && is_one_value(track.first()) && track.first().min == Color(1);
}

/// The point of the unit circle in XY at a share of a turn from +X.
inline Vec3 on_circle(double turns) {
  const auto [sin, cos] = portable::sin_cos_turns(static_cast<float>(turns - std::floor(turns)));
  return {cos, sin, 0};
}

/// The point of the unit sphere at height z. Uniform z and turns cover it evenly.
inline Vec3 on_sphere(double z, double turns) {
  return on_circle(turns) * std::sqrt(std::max(1 - z * z, 0.0)) + Vec3(0, 0, z);
}

inline Vec3 draw_direction(uint64_t key, Salt salt) {
  return on_sphere(1 - 2 * uniform(key, salt[0]), uniform(key, salt[1]));
}

}  // namespace pfx
