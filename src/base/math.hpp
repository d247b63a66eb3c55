// Functions that give the same bits on every compiler and CPU, which the C library's do not.
// They use only +, -, *, / and sqrt. The inline ones have no branches, so loops of them vectorise.
#pragma once

#include <cstdint>

namespace pfx::portable {

constexpr double kPi = 3.14159265358979323846;

/// The nearest whole number, for |x| < 2^22.
inline float nearest(float x) {
  constexpr float kShift = 12582912.0F;  // 1.5 * 2^23: adding it rounds the fraction away
  return (x + kShift) - kShift;
}

struct SinCos {
  float sin;
  float cos;
};

/// Of an angle in turns (1 is 360 degrees). Exact at quarter turns, elsewhere within 2e-7.
inline SinCos sin_cos_turns(float turns) {
  const float quarters = (turns - nearest(turns)) * 4;
  const float whole = nearest(quarters < -2 ? -2 : quarters < 2 ? quarters : 2);
  const float x = (quarters - whole) * static_cast<float>(kPi / 2);
  const float xx = x * x;
  const float s =
      x * (1 + xx * (-1 / 6.0F + xx * (1 / 120.0F + xx * (-1 / 5040.0F + xx * (1 / 362880.0F)))));
  const float c = 1 + xx * (-0.5F + xx * (1 / 24.0F + xx * (-1 / 720.0F + xx * (1 / 40320.0F))));
  const auto quadrant = static_cast<int32_t>(whole);
  const float sin = (quadrant & 1) != 0 ? c : s;
  const float cos = (quadrant & 1) != 0 ? -s : c;
  return {(quadrant & 2) != 0 ? -sin : sin, (quadrant & 2) != 0 ? -cos : cos};
}

inline SinCos sin_cos_degrees(float degrees) {
  return sin_cos_turns(degrees / 360);
}

/// Relative error below 1e-13. log and pow need x > 0; pow also takes x = 0.
double exp(double x);
double log(double x);
double pow(double x, double y);

/// In radians, within 1e-13; 0 at the origin.
double atan2(double y, double x);

}  // namespace pfx::portable
