// Fire as a source of light.
#pragma once

#include "render/volumes/medium.hpp"

namespace pfx {

/// Darkens the shade near the fire, and adds the fire's light, blurred and times a colour.
void add_fire_glow(Medium& medium, const glm::vec3& color);

/// Adds a few point lights that give what the fire shows from outside.
void add_fire_lights(const Medium& medium, std::vector<LightPose>& lights);

}  // namespace pfx
