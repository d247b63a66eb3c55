#pragma once

#include "render/native/surfaces.hpp"
#include "render/shadows/deep_shadows.hpp"

namespace pfx {

/// What other things take of the first lights.
struct OuterShadows {
  const Screens* screens = nullptr;
  std::span<const NativeMap> solids{};
};

/// Sets the shade to the linear light that the smoke gives back: that of these lights, less its own
/// shadows and the outer ones, and that of its fire.
void light_smoke(Medium& medium, const std::vector<LightPose>& lights, Look look,
                 const OuterShadows& shadows, const glm::mat3& surroundings, int jobs);

/// Adds what stands in for a scene's lights if it has none: a sun from the upper left, and a sky.
void add_daylight(const glm::mat3& surroundings, std::vector<LightPose>& lights);

}  // namespace pfx
