#include "importers/curves.hpp"

#include <glm/geometric.hpp>

namespace pfx::importers {
namespace {

constexpr int kCurveSamples = 200;

/// Douglas and Peucker's method. Appends the corners after `first`, up to `last`.
void add_corners(const std::vector<Color>& samples, int first, int last, double tolerance,
                 std::vector<double>& times) {
  int worst = first;
  double worst_error = tolerance;
  for (int i = first + 1; i < last; ++i) {
    const double share = static_cast<double>(i - first) / (last - first);
    const Color on_chord = samples[first] + (samples[last] - samples[first]) * share;
    if (const double error = glm::distance(samples[i], on_chord); error > worst_error) {
      worst = i;
      worst_error = error;
    }
  }
  if (worst == first) {
    times.push_back(static_cast<double>(last) / kCurveSamples);
    return;
  }
  add_corners(samples, first, worst, tolerance, times);
  add_corners(samples, worst, last, tolerance, times);
}

double magnitude(const Span& span) {
  return std::abs(span.min) + std::abs(span.max);
}

}  // namespace

std::vector<double> corner_times(const std::function<Color(double)>& function, double tolerance) {
  std::vector<Color> samples;
  double largest = 0;
  for (int i = 0; i <= kCurveSamples; ++i) {
    samples.push_back(function(static_cast<double>(i) / kCurveSamples));
    largest = std::max(largest, glm::length(samples.back()));
  }
  std::vector<double> times{0};
  add_corners(samples, 0, kCurveSamples, largest * tolerance + 1e-12, times);
  return times;
}

Factored factor(const NumberTrack& curve) {
  const auto smaller = [](const Key<Span>& a, const Key<Span>& b) {
    return magnitude(a.value) < magnitude(b.value);
  };
  const Span base = std::max_element(curve.keys.begin(), curve.keys.end(), smaller)->value;
  const double norm = base.min * base.min + base.max * base.max;
  if (curve.per_key || curve.clamp) {
    return {.curve = curve};
  }
  if (curve.constant() || norm == 0) {
    return {ordered(base.min, base.max)};
  }
  NumberTrack shares = curve;
  for (Key<Span>& key : shares.keys) {
    const double share = (key.value.min * base.min + key.value.max * base.max) / norm;
    const Span left(key.value.min - base.min * share, key.value.max - base.max * share);
    if (magnitude(left) > 1e-9 * magnitude(base)) {
      return {.curve = curve};
    }
    key.value = share;
  }
  return {ordered(base.min, base.max), shares};
}

Color snap_color(Color color) {
  for (int i = 0; i < 4; ++i) {
    const double level = std::round(color[i] * 255) / 255;
    color[i] = std::abs(color[i] - level) < 1e-5 ? level : std::round(color[i] * 1e4) / 1e4;
  }
  return color;
}

}  // namespace pfx::importers
