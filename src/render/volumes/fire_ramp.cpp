#include "render/volumes/fire_ramp.hpp"

#include <glm/mat3x3.hpp>

#include "base/math.hpp"
#include "scene/track.hpp"
#include "sim/volumes/sight.hpp"
#include "world/pose.hpp"

namespace pfx {
namespace {

/// The CIE 1931 observer, in the fit of Wyman, Sloan and Shirley (2013).
Vec3 observer(double nanometres) {
  const auto lobe = [&](double peak, double below, double above) {
    const double x = (nanometres - peak) / (nanometres < peak ? below : above);
    return portable::exp(-x * x / 2);
  };
  return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) -
              0.065 * lobe(501.1, 20.4, 26.2),
          0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
          1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

/// A true black body is ten thousand times brighter at the heart of a flame than at its tip, which
/// no picture can hold. This keeps its colours, and gives them a gentler brightness.
glm::vec4 flame_at(double heat, double kelvin) {
  constexpr double kFullGlow = 0.55;
  heat /= 1 + 0.18 * std::max(heat - 1, 0.0);
  const double warmth = std::max(heat - 0.15, 0.0) / 0.85;
  const double brightness = 2.2 * warmth * warmth * std::min(warmth, 1.0);
  const glm::vec3 color = black_body(kelvin * (heat < 1 ? 0.42 + 0.58 * heat : 0.6 + 0.4 * heat));
  const auto whiteness = static_cast<float>(0.008 * std::min(heat * heat, 1.0));  // as on film
  return {glm::mix(color, glm::vec3(1), whiteness) * static_cast<float>(brightness),
          glm::smoothstep(double{kDarkestHeat}, kFullGlow, heat)};
}

}  // namespace

glm::vec3 black_body(double kelvin) {
  constexpr double kSecondRadiationConstant = 1.4388e7;  // nm K
  static const std::array<Vec3, 40> kObserver = [] {
    std::array<Vec3, 40> table{};
    for (size_t i = 0; i < table.size(); ++i) {
      table[i] = observer(385 + 10 * static_cast<double>(i));
    }
    return table;
  }();
  Vec3 xyz(0);
  for (size_t i = 0; i < kObserver.size(); ++i) {
    const double length = 385 + 10 * static_cast<double>(i);
    xyz += kObserver[i] / (length * length * length * length * length *
                           (portable::exp(kSecondRadiationConstant / (length * kelvin)) - 1));
  }
  const glm::dmat3 to_srgb(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415,
                           1.0570);
  const Vec3 rgb = glm::max(to_srgb * xyz, 0.0);
  return rgb / std::max({rgb.r, rgb.g, rgb.b});
}

FireRamp::FireRamp(const Fire& fire, double time) : front_(static_cast<float>(*fire.sheets)) {
  const auto intensity = static_cast<float>(sample(fire.intensity, time));
  blue_ = glm::vec3(0.015F, 0.12F, 0.42F) * intensity;
  if (*fire.peak > 0) {
    peak_ = static_cast<float>(*fire.peak) * std::max(intensity, 1.0F);
  }
  for (size_t i = 1; i < entries_.size() && intensity > 0; ++i) {
    const double heat = static_cast<double>(i) * kHottest / kSteps;
    if (fire.gradient) {
      const Color color = glm::clamp(sample(*fire.gradient, heat), 0.0, 1.0);
      entries_[i] = {to_linear(color), color.a};
    } else {
      entries_[i] = flame_at(heat, fire.temperature);
    }
    entries_[i] *= glm::vec4(glm::vec3(intensity), 1);
    if (entries_[i].a > 0) {
      darkest_ = std::min(darkest_, static_cast<float>(i - 1) * kHottest / kSteps);
    }
  }
  entries_[0] = {glm::vec3(entries_[1]), 0};  // or empty air would glow
}

}  // namespace pfx
