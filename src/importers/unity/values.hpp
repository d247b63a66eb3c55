// Unity's numbers and colours that may be constant, random or a curve, in all their layouts.
#pragma once

#include "importers/engines/tracks.hpp"
#include "importers/syntax/value.hpp"

namespace pfx::importers::unity {

/// {x, y, z}, as it is written.
Vec3 read_vector(const Value& value, const Vec3& fallback = Vec3(0));
/// {r, g, b, a}, or {rgba}.
Color read_rgba(const Value& value, const Color& fallback = Color(1));

/// From Unity's left-handed axes to a scene's.
inline Vec3 mirrored(const Vec3& v) {
  return {v.x, v.y, -v.z};
}

/// A MinMaxCurve, or a plain number.
class Amount {
 public:
  explicit Amount(const Value& value, double fallback = 0);

  /// The ends keep their order, so that one draw lies between two curves that cross.
  [[nodiscard]] Span at(double share) const { return {low_.at(share), high_.at(share)}; }
  [[nodiscard]] Span first() const { return ordered(at(0).min, at(0).max); }
  [[nodiscard]] double average() const;
  [[nodiscard]] bool is_zero() const { return is_always(curve(), 0); }
  [[nodiscard]] NumberTrack curve(double gain = 1) const;
  [[nodiscard]] Factored factored(double gain = 1) const { return factor(curve(gain)); }

 private:
  Spline low_;
  Spline high_;
};

/// A MinMaxGradient.
class Paint {
 public:
  explicit Paint(const Value& value);

  [[nodiscard]] ColorRange at(double share) const;

 private:
  struct Gradient {
    Track<Color> colors{Color(1)};
    Track<double> alphas{1};

    [[nodiscard]] Color at(double share) const {
      return {Vec3(sample(colors, share)), sample(alphas, share)};
    }
  };

  static Gradient read_gradient(const Value& value);

  Gradient low_;
  Gradient high_;
  bool picks_ = false;  ///< each particle takes one place of the gradient
};

ColorRange tinted(ColorRange range, const Color& tint);

}  // namespace pfx::importers::unity
