// Particles and gas as soft balls, which is all that their shadows on each other need.
#pragma once

#include "render/view.hpp"
#include "render/volumes/medium.hpp"
#include "world/world.hpp"

namespace pfx {

/// The share of its opacity that a ball has, from its centre outward.
struct PuffProfile {
  static constexpr int kSteps = 16;
  /// In radii: where the corners of a square sprite are.
  static constexpr float kReach = 1.42F;

  std::array<float, kSteps + 2> shares{};

  [[nodiscard]] float at(float radii) const {
    const float place = std::min(radii * (kSteps / kReach), float{kSteps});
    const auto below = static_cast<int>(place);
    return glm::mix(shares[below], shares[below + 1], place - static_cast<float>(below));
  }
};

/// In world space.
struct Puff {
  glm::vec3 position;
  float radius;
  float opacity;
  glm::vec3 normal{0};  ///< of one that is flat
};

/// The sprites, meshes or ribbons of an emitter, or the smoke of a volume.
struct Cloud {
  const void* owner;  ///< its Particles, or its VolumeState::placement
  const PuffProfile* profile;
  std::vector<Puff> puffs{};
  Bounds3 bounds{};   ///< of all that its owner shows
  bool casts = true;  ///< on other things
  float self_shadow = 0;
  bool is_solid = false;  ///< a light with shadows is stopped for its own puffs too
};

class CloudMaker {
 public:
  explicit CloudMaker(const World& world);

  /// An emitter that covers nothing has only bounds.
  [[nodiscard]] std::vector<Cloud> of_particles(const Snapshot& snapshot, bool only_blurred) const;
  [[nodiscard]] Cloud of_gas(const Medium& medium) const;

 private:
  struct Shape {
    std::vector<PuffProfile> heads;  ///< one a texture
    float radius = 0.5F;             ///< at a size of 1
    float reach = 0;                 ///< from the pivot, over the longer side
    float trail_opacity = 0;
  };

  const World& world_;
  std::vector<Shape> shapes_;  ///< one an emitter
  PuffProfile soft_;
};

}  // namespace pfx
