#pragma once

#include <array>
#include <glm/common.hpp>

#include "scene/volume.hpp"

namespace pfx {

/// From heat to the linear light of a flame so thick that more would add none. Alpha is how much
/// the gas glows, from 0 to 1.
class FireRamp {
 public:
  static constexpr int kSteps = 512;
  static constexpr float kHottest = 4;

  FireRamp(const Fire& fire, double time);

  [[nodiscard]] glm::vec4 at(float heat) const {
    const float place = std::min(heat * (kSteps / kHottest), float{kSteps});
    const auto below = static_cast<int>(place);
    const glm::vec4& low = entries_[below];
    return low + (entries_[below + 1] - low) * (place - static_cast<float>(below));
  }
  /// Up to this heat, nothing glows.
  [[nodiscard]] float darkest() const { return darkest_; }
  [[nodiscard]] const glm::vec4& entry(int step) const { return entries_[step]; }
  /// The light of a blue flame.
  [[nodiscard]] const glm::vec3& blue() const { return blue_; }
  /// What its light rolls off towards, if it does.
  [[nodiscard]] const std::optional<float>& peak() const { return peak_; }
  /// See flame_share().
  [[nodiscard]] float front() const { return front_; }

 private:
  std::array<glm::vec4, kSteps + 2> entries_{};
  float darkest_ = HUGE_VALF;
  glm::vec3 blue_{0};
  std::optional<float> peak_;
  float front_;
};

/// In linear sRGB, with a largest channel of 1.
glm::vec3 black_body(double kelvin);

}  // namespace pfx
