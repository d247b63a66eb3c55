#pragma once

#include "render/native/surfaces.hpp"
#include "render/shadows/deep_shadows.hpp"
#include "render/volumes/medium.hpp"

namespace pfx {

/// What lights the smoke of a picture.
struct SmokeLighting {
  std::vector<LightPose> lights;
  Look look = Look::color;
  bool is_daylight = false;
  glm::mat3 surroundings{1};
  const View* view = nullptr;
  /// What other things take of the first lights.
  const Screens* screens = nullptr;
  std::span<const NativeMap> solids{};
  /// What other volumes take of the lights of gas_shadow_lighting().
  const Screens* gases = nullptr;
};

/// Sets the shade to the linear light that the smoke gives back: that of the lights, less its own
/// shadows and the outer ones, and that of its fire.
void light_smoke(Medium& medium, const SmokeLighting& lighting, int jobs);

/// Adds what stands in for a scene's lights if it has none: a sun from the upper left, a weaker one
/// from behind, and a sky.
void add_daylight(const glm::mat3& surroundings, std::vector<LightPose>& lights);

/// Volumes shadow each other from every light. These are the same lights, set so that those have
/// shadows which had none, and with the sky as a light from above.
Lighting gas_shadow_lighting(std::vector<LightPose> lights, size_t mapped,
                             const glm::mat3& surroundings);

}  // namespace pfx
