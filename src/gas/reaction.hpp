// Burning, cooling and thinning, which the coarse and the fine grid share.
#pragma once

#include <glm/geometric.hpp>

#include "gas/cells.hpp"
#include "gas/input.hpp"

namespace pfx {

/// Far above what any source gives. Fuel that makes fuel swell could otherwise grow without end.
constexpr float kMostMatter = 1e5F;

/// Noise at places in cells. Where space wraps round, it joins up.
class CellNoise {
 public:
  CellNoise(const GasSettings& settings, uint64_t seed, const NoiseTime& time, float size)
      : noise_(seed, time), period_(settings.wraps * settings.cells), frequency_(1 / size) {}

  [[nodiscard]] glm::vec4 at(const glm::vec3& place) const {
    return wraps() ? joined(place, 0) : noise_.at(place * frequency_);
  }
  [[nodiscard]] bool wraps() const { return period_.x + period_.y > 0; }
  /// Only if it does not wrap.
  [[nodiscard, gnu::always_inline]] auto locate(const glm::vec3& place) const {
    return noise_.locate(place * frequency_);
  }

 private:
  [[nodiscard]] glm::vec4 joined(glm::vec3 place, int axis) const;

  GasNoise noise_;
  glm::vec3 period_;
  float frequency_;
};

/// The rates of one step. Each is exact or implicit, so that any rate is stable.
struct Reaction {
  Reaction(const GasSettings& of_gas, float seconds);

  /// The share of its gas that the bound leaves to a place.
  [[nodiscard]] float kept_at(const glm::vec3& place) const {
    constexpr float kFading = 3;  // a second, half way through the soft part
    const float past = settings.past_bound(place);
    return past > 0 ? (1 - past) / (1 - past + 2 * kFading * dt * past * past) : 1;
  }

  /// Fuel burns at its full rate from this many times the ignition heat.
  static constexpr float kFullyLit = 1.2F;

  const GasSettings& settings;
  float dt;
  float burning;  ///< the share of its fuel, once it is lit
  float smoke_left;
  float heat_left;
  float radiation;
};

}  // namespace pfx
