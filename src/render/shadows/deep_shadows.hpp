// The shadows of particles and gas on particles and gas.
#pragma once

#include <map>

#include "render/shadows/deep_map.hpp"
#include "render/shadows/lighting.hpp"

namespace pfx {

/// The share of each of the dimmed lights that reaches a particle.
using Clearness = std::array<float, kMaxShadowLights>;

/// What stands between the lights and one receiver.
class Screens {
 public:
  [[nodiscard]] bool dims(size_t light) const {
    return light < maps_.size() && !maps_[light].empty();
  }
  [[nodiscard]] float reaching(size_t light, const glm::vec3& position, float radius = 0) const;
  [[nodiscard]] Clearness at(const glm::vec3& position, float radius) const;

 private:
  friend class DeepShadows;

  std::vector<std::vector<const DeepMap*>> maps_;  ///< for each light
};

class DeepShadows {
 public:
  /// Each receiver is named as a cloud's owner is.
  DeepShadows(const std::vector<Cloud>& clouds, const std::vector<const void*>& receivers,
              const Lighting& lighting, int jobs);

  /// Null if nothing dims that receiver.
  [[nodiscard]] const Screens* before(const void* receiver) const;

 private:
  std::vector<std::optional<DeepMap>> maps_;
  std::map<const void*, Screens> screens_;
};

}  // namespace pfx
