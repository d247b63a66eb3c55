#include "gas/reaction.hpp"

#include "base/math.hpp"

namespace pfx {
namespace {

float left_after(float rate, float dt) {
  return static_cast<float>(portable::exp(-rate * dt));
}

}  // namespace

/// Over the last feature before the join, it turns into the noise before the start.
glm::vec4 CellNoise::joined(glm::vec3 place, int axis) const {
  if (axis == 2) {
    return noise_.at(place * frequency_);
  }
  const glm::vec4 own = joined(place, axis + 1);
  const float share = 1 - (period_[axis] - place[axis]) * frequency_;
  if (period_[axis] == 0 || share <= 0) {
    return own;
  }
  place[axis] -= period_[axis];
  return glm::mix(own, joined(place, axis + 1), std::min(share, 1.0F));
}

Reaction::Reaction(const GasSettings& of_gas, float seconds)
    : settings(of_gas),
      dt(seconds),
      burning(1 - left_after(settings.burn_rate, dt)),
      smoke_left(left_after(settings.dissipation, dt)),
      heat_left(left_after(settings.cooling / 2, dt)),
      radiation(settings.cooling / 2 * dt) {}

}  // namespace pfx
