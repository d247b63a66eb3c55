#include "render/round_profile.hpp"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "image/pixels.hpp"

namespace pfx {
namespace {

constexpr double kTolerance = 0.75 / 255;

/// A smaller image has too few pixels to say what lies between them.
constexpr int kSmallestSide = 32;

/// The fit reads about this many pixels each way. The check reads all.
constexpr int kFitSamples = 32;

/// q to q^4 at a pixel.
glm::dvec4 powers_at(const Image16& image, const Vec2& radius, int x, int y) {
  const Vec2 point = (Vec2(x, y) + 0.5 - Vec2(image.width, image.height) / 2.0) / radius;
  const double q = std::max(1 - glm::dot(point, point), 0.0);
  return {q, q * q, q * q * q, q * q * q * q};
}

/// By least squares.
glm::dvec4 best_coefficients(const Image16& image, const Vec2& radius) {
  glm::dmat4 products(0);
  glm::dvec4 moments(0);
  for (int y = 0; y < image.height; y += image.height / kFitSamples) {
    for (int x = 0; x < image.width; x += image.width / kFitSamples) {
      const glm::dvec4 powers = powers_at(image, radius, x, y);
      products += glm::outerProduct(powers, powers);
      moments += powers * double{from_level(image.at(x, y).a)};
    }
  }
  return glm::inverse(products) * moments;
}

bool fits_everywhere(const Image16& image, const Vec2& radius, const glm::dvec4& coefficients) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const double alpha = glm::dot(coefficients, powers_at(image, radius, x, y));
      if (!(std::abs(alpha - from_level(image.at(x, y).a)) <= kTolerance)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<RoundProfile> fit_round_profile(const Image16& image) {
  const Vec2 size(image.width, image.height);
  if (std::min(image.width, image.height) < kSmallestSide) {
    return std::nullopt;
  }
  // Painters put the rim on the image's edge, or on the centres of its outer pixels, or just
  // inside.
  for (const double inset : {0.0, 0.5, 1.0, 2.0}) {
    const Vec2 radius = size / 2.0 - inset;
    const glm::dvec4 coefficients = best_coefficients(image, radius);
    if (fits_everywhere(image, radius, coefficients)) {
      return RoundProfile{coefficients, radius / size};
    }
  }
  return std::nullopt;
}

}  // namespace pfx
