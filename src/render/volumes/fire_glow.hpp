// Fire as a source of light.
#pragma once

#include "render/volumes/medium.hpp"

namespace pfx {

/// The top of a billow of soot radiates its heat away, while a fold between two is lit from all
/// round. So soot shows the heat of the gas around it, more than its own.
void shift_heat_into_cracks(Medium& medium, int jobs);

/// The light that a fire casts on its own smoke.
class FireGlow {
 public:
  /// If it does not shine, it only makes soot.
  FireGlow(const Medium& medium, bool shines, int jobs);

  /// Darkens a row's shade near the fire, and adds the fire's light, times the smoke's colour.
  void add_to(const Medium::Row& row, std::span<glm::vec4> shade) const;

 private:
  const Medium& medium_;
  Lattice<glm::vec4> glow_;  ///< the light, and how near the fire is, from 0 to 1
  glm::vec4 tint_;           ///< of other light, where the fire is near
  float soot_;
};

/// Adds a few point lights that give what the fire shows from outside.
void add_fire_lights(const Medium& medium, std::vector<LightPose>& lights, int jobs);

}  // namespace pfx
