#include "importers/thinning.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "importers/engines/tracks.hpp"

namespace pfx::importers {
namespace {

/// What a curve must stay close to.
class Target {
 public:
  template <class T>
  Target(const Track<T>& curve, double share) {
    constexpr int kEvenSamples = 100;
    for (int i = 0; i <= kEvenSamples; ++i) {
      add(curve, curve.keys.back().time * i / kEvenSamples);
    }
    for (const Key<T>& key : curve.keys) {
      add(curve, key.time);
    }
    const Color height = glm::max(highest_, -lowest_);
    height_ = std::max({height.r, height.g, height.b});
    tolerance_ = share * Color(Vec3(height_), height.a) + 1e-9;
    // A spline may overshoot, but a size must not turn negative, nor a colour pass white.
    for (int i = 0; i < 4; ++i) {
      lowest_[i] = lowest_[i] >= 0 ? -1e-4 : -HUGE_VAL;
      highest_[i] = std::is_same_v<T, ColorRange> ? 1 + 1e-4 : HUGE_VAL;
    }
  }

  /// Above 1, it is too far off.
  template <class T>
  [[nodiscard]] double error_of(const Track<T>& curve) const {
    double worst = 0;
    for (const Key<Color>& wanted : samples_) {
      const Color got = point_at(curve, wanted.time);
      Color error = glm::abs(got - wanted.value) / tolerance_;
      if constexpr (!std::is_same_v<T, ColorRange>) {  // a small size is judged more finely
        error /= std::clamp(2.5 * std::abs(wanted.value.y) / std::max(height_, 1e-9), 0.25, 1.0);
      }
      constexpr double kStricter = 20;  // where the size or the alpha is 0, nothing may appear
      error *= Color(Vec3(wanted.value == Color(0) ? kStricter : 1),
                     wanted.value.a == 0 ? kStricter : 1);
      worst = std::max({worst, error.r, error.g, error.b, error.a,
                        got == glm::clamp(got, lowest_, highest_) ? 0.0 : 2.0});
    }
    return worst;
  }

 private:
  template <class T>
  static Color point_at(const Track<T>& curve, double time) {
    return sample(curve, time, [&](size_t i) { return as_point(curve.keys[i].value); });
  }

  template <class T>
  void add(const Track<T>& curve, double time) {
    samples_.push_back({time, point_at(curve, time)});
    lowest_ = glm::min(lowest_, samples_.back().value);
    highest_ = glm::max(highest_, samples_.back().value);
  }

  std::vector<Key<Color>> samples_;
  Color lowest_{0};
  Color highest_{0};
  double height_ = 0;
  Color tolerance_{0};
};

/// Takes out the key that is missed least, for as long as the rest are close enough.
template <class T>
Track<T> thinned(const Track<T>& curve, const Target& target, Interpolation interpolation) {
  Track<T> best = curve;
  Track<T> left = curve;
  left.interpolation = interpolation;
  // A spline may be too far off with all the keys, and close with fewer.
  while (left.keys.size() > 2) {
    const Track<T> before = left;
    double least = HUGE_VAL;
    for (ptrdiff_t i = 1; i + 1 < std::ssize(before.keys); ++i) {
      Track<T> tried = before;
      tried.keys.erase(tried.keys.begin() + i);
      if (const double error = target.error_of(tried); error < least) {
        least = error;
        left = std::move(tried);
      }
    }
    best = least <= 1 ? left : best;
  }
  return best;
}

template <class T>
void thin(Track<T>& curve, double share) {
  constexpr size_t kFewEnough = 4;
  constexpr size_t kTooJagged = 48;
  if (curve.keys.size() <= kFewEnough || curve.keys.size() > kTooJagged ||
      curve.interpolation != Interpolation::linear) {
    return;
  }
  const Target target(curve, share);
  const std::array tried{thinned(curve, target, Interpolation::linear),
                         thinned(curve, target, Interpolation::ease_in_out),
                         thinned(curve, target, Interpolation::smooth)};
  curve = std::ranges::min(tried, {}, [](const Track<T>& each) { return each.keys.size(); });
}

}  // namespace

void thin_curves(Emitter& emitter, double share) {
  const double for_colors = 1.5 * share;  // which bend in each channel, and at other ages
  for (NumberTrack* curve :
       {&emitter.size_over_life, &emitter.width_over_life, &emitter.height_over_life,
        &emitter.speed_over_life, &emitter.rotation_over_life, &emitter.spin_over_life,
        &emitter.size_by_speed, &emitter.alpha_over_life}) {
    thin(*curve, share);
  }
  for (Force& force : emitter.forces) {
    thin(force.strength_over_life, share);
  }
  thin(emitter.color_over_life, for_colors);
  thin(emitter.color_by_speed, for_colors);
  if (emitter.trail) {
    thin(emitter.trail->width_over_length, share);
    thin(emitter.trail->color_over_length, for_colors);
  }
}

}  // namespace pfx::importers
