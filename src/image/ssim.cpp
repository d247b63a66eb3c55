#include "image/ssim.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pfx {
namespace {

constexpr int kWindowRadius = 5;
constexpr double kWindowSigma = 1.5;

/// Weighted sums over a window.
struct Moments {
  double weight = 0;
  double a = 0;
  double b = 0;
  double squares = 0;  ///< of a^2 + b^2
  double products = 0;

  void add(const Moments& other, double share) {
    weight += share * other.weight;
    a += share * other.a;
    b += share * other.b;
    squares += share * other.squares;
    products += share * other.products;
  }

  /// (2 mean_a mean_b + c1) (2 cov + c2) / ((mean_a^2 + mean_b^2 + c1) (var_a + var_b + c2))
  [[nodiscard]] double similarity() const {
    constexpr double kC1 = (0.01 * 255) * (0.01 * 255);
    constexpr double kC2 = (0.03 * 255) * (0.03 * 255);
    const double product_of_means = a * b / (weight * weight);
    const double squares_of_means = (a * a + b * b) / (weight * weight);
    return (2 * product_of_means + kC1) * (2 * (products / weight - product_of_means) + kC2) /
           ((squares_of_means + kC1) * (squares / weight - squares_of_means + kC2));
  }
};

/// Calls visit(place, weight) for the part of a window around `centre` that lies in [0, end).
template <class Visit>
void for_each_tap(int centre, int end, const Visit& visit) {
  static const auto weights = [] {
    std::array<double, kWindowRadius + 1> bell{};
    for (int i = 0; i <= kWindowRadius; ++i) {
      bell[i] = std::exp(-i * i / (2 * kWindowSigma * kWindowSigma));
    }
    return bell;
  }();
  for (int i = std::max(centre - kWindowRadius, 0); i < std::min(centre + kWindowRadius + 1, end);
       ++i) {
    visit(i, weights[std::abs(i - centre)]);
  }
}

/// The window is separable: sum down the columns, then along the row.
double sum_over_row(const Image8& a, const Image8& b, uint8_t Rgba8::*channel, int y) {
  std::vector<Moments> columns(a.width);
  for_each_tap(y, a.height, [&](int row, double weight) {
    for (int x = 0; x < a.width; ++x) {
      const double p = a.at(x, row).*channel;
      const double q = b.at(x, row).*channel;
      columns[x].add({1, p, q, p * p + q * q, p * q}, weight);
    }
  });
  double sum = 0;
  for (int x = 0; x < a.width; ++x) {
    Moments window;
    for_each_tap(x, a.width, [&](int i, double weight) { window.add(columns[i], weight); });
    sum += window.similarity();
  }
  return sum;
}

}  // namespace

double mean_ssim(const Image8& a, const Image8& b) {
  double sum = 0;
  for (int y = 0; y < a.height; ++y) {
    for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
      sum += sum_over_row(a, b, channel, y);
    }
  }
  return sum / (4 * static_cast<double>(a.pixels.size()));
}

}  // namespace pfx
