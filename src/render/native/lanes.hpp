// What the native kernels share. Highway reads it again for each instruction set.
#if defined(PFX_RENDER_NATIVE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef PFX_RENDER_NATIVE_LANES
#undef PFX_RENDER_NATIVE_LANES
#else
#define PFX_RENDER_NATIVE_LANES
#endif

#include <hwy/highway.h>

#include "image/color.hpp"
#include "render/native/raster.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfx::HWY_NAMESPACE::lanes {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Raster::kLanes> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(kFloats));
using Floats = hn::Vec<decltype(kFloats)>;

/// As in color.glsl.
constexpr float kBrightest = 65504;

struct Triple {
  Floats x, y, z;
};

HWY_INLINE Floats all(float value) {
  return Set(kFloats, value);
}

HWY_INLINE Floats load(const float* from) {
  return LoadU(kFloats, from);
}

HWY_INLINE void store(Floats value, float* to) {
  StoreU(value, kFloats, to);
}

HWY_INLINE Triple load(const float* from, ptrdiff_t stride) {
  return {load(from), load(from + stride), load(from + 2 * stride)};
}

HWY_INLINE void store(const Triple& value, float* to, ptrdiff_t stride) {
  store(value.x, to);
  store(value.y, to + stride);
  store(value.z, to + 2 * stride);
}

HWY_INLINE Triple all(const glm::vec3& v) {
  return {all(v.x), all(v.y), all(v.z)};
}

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Triple operator*(const Triple& a, const Triple& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE Triple operator*(const Triple& a, Floats b) {
  return {a.x * b, a.y * b, a.z * b};
}

HWY_INLINE Floats dot(const Triple& a, const Triple& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Floats luminance(const Triple& color) {
  return dot(color, all(glm::vec3(0.2126F, 0.7152F, 0.0722F)));
}

HWY_INLINE Floats mix(Floats a, Floats b, Floats share) {
  return a + (b - a) * share;
}

HWY_INLINE Floats clamped(Floats value, float low, float high) {
  return Min(Max(value, all(low)), all(high));
}

/// The centres of the pixels from x on.
HWY_INLINE Floats centers(int x) {
  return Iota(kFloats, 0.5F) + all(static_cast<float>(x));
}

/// NaN fails the comparison, and becomes 0.
HWY_INLINE Floats finite(Floats value) {
  return Min(IfThenElseZero(value > all(0), value), all(kBrightest));
}

HWY_INLINE Triple finite(const Triple& v) {
  return {finite(v.x), finite(v.y), finite(v.z)};
}

/// Within a millionth, for x from 1e-6 to 1e12. The logarithm is the series of 2 atanh, about the
/// nearest power of two, and the exponential is Taylor's.
HWY_INLINE Floats power(Floats x, float exponent) {
  constexpr int kMantissa = 23;
  const auto bits = BitCast(kInts, x);
  const auto twos = hn::ShiftRight<kMantissa>(bits - BitCast(kInts, all(0.70710678F)));
  const Floats rest = BitCast(kFloats, bits - hn::ShiftLeft<kMantissa>(twos));
  const Floats z = (rest - all(1)) / (rest + all(1));
  const Floats zz = z * z;
  const Floats log2 =
      z * (all(2.88539008F) + zz * (all(0.96179669F) + zz * (all(0.577078F) + zz * all(0.4122F))));
  const Floats y = (ConvertTo(kFloats, twos) + log2) * all(exponent);
  const auto whole = NearestInt(y);
  const Floats t = (y - ConvertTo(kFloats, whole)) * all(0.69314718F);
  const Floats tt = t * t;
  const Floats series = all(1) + t +
                        tt * (all(1 / 2.0F) + t * all(1 / 6.0F) +
                              tt * (all(1 / 24.0F) + t * all(1 / 120.0F) + tt * all(1 / 720.0F)));
  return BitCast(kFloats, BitCast(kInts, series) + hn::ShiftLeft<kMantissa>(whole));
}

/// The sRGB transfer functions, continued past 1.
HWY_INLINE Floats decoded(Floats c) {
  const auto is_dark = c <= all(0.04045F);
  const Floats line = c * all(1 / 12.92F);
  return AllTrue(kFloats, is_dark)
             ? line
             : IfThenElse(is_dark, line,
                          power((Min(c, all(1e9F)) + all(0.055F)) * all(1 / 1.055F), 2.4F));
}

HWY_INLINE Floats encoded(Floats c) {
  const auto is_dark = c <= all(0.0031308F);
  const Floats line = c * all(12.92F);
  return AllTrue(kFloats, is_dark)
             ? line
             : IfThenElse(is_dark, line, (power(c, 1 / 2.4F) - all(1)) * all(1.055F) + all(1));
}

HWY_INLINE Triple to_linear(const Triple& c, ColorSpace space) {
  return space == ColorSpace::linear ? c : Triple{decoded(c.x), decoded(c.y), decoded(c.z)};
}

HWY_INLINE Triple from_linear(const Triple& c, ColorSpace space) {
  return space == ColorSpace::linear ? c : Triple{encoded(c.x), encoded(c.y), encoded(c.z)};
}

}  // namespace pfx::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
