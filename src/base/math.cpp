#include "base/math.hpp"

#include <algorithm>
#include <cmath>

namespace pfx::portable {
namespace {

constexpr double kLn2 = 0.693147180559945309417;

/// x + s x^3 / 3 + s^2 x^5 / 5 + ...: atanh for s = 1 and atan for s = -1, for |x| < 0.2.
double odd_series(double x, double sign) {
  double sum = 0;
  for (int n = 19; n >= 1; n -= 2) {
    sum = 1.0 / n + sign * x * x * sum;
  }
  return x * sum;
}

}  // namespace

double exp(double x) {
  x = std::clamp(x, -800.0, 800.0);
  const double doublings = std::floor(x / kLn2 + 0.5);
  const double rest = x - doublings * kLn2;
  double sum = 1;
  for (int n = 13; n >= 1; --n) {
    sum = 1 + sum * rest * (1.0 / n);
  }
  return std::isnan(x) ? x : std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.7071) {
    mantissa *= 2;
    --exponent;
  }
  return exponent * kLn2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double pow(double x, double y) {
  return x > 0 ? exp(y * log(x)) : y == 0 ? 1 : 0;
}

double atan2(double y, double x) {
  const double larger = std::max(std::abs(x), std::abs(y));
  if (larger == 0) {
    return 0;
  }
  double tangent = std::min(std::abs(x), std::abs(y)) / larger;
  for (int halving = 0; halving < 2; ++halving) {
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
  }
  double angle = 4 * odd_series(tangent, -1);
  angle = std::abs(y) > std::abs(x) ? kPi / 2 - angle : angle;
  angle = x < 0 ? kPi - angle : angle;
  return y < 0 ? -angle : angle;
}

}  // namespace pfx::portable
