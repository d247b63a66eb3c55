#pragma once

#include "render/volumes/medium.hpp"

namespace pfx {

/// One step of a ray that has something in it.
struct GasSegment {
  float start;  ///< distances from the camera
  float end;
  float smoke;  ///< optical depths: of the smoke,
  float flame;  ///< of the flame to its own light,
  float cover;  ///< and of both to what lies behind
  glm::vec3 shade;
  glm::vec3 fire;  ///< the linear light of the part that smoke and flame stop
};

/// In a medium's cells, the points origin + direction * distance.
struct GasRay {
  glm::vec3 origin;
  glm::vec3 direction;
  float near;
  float far;
};

/// Appends the segments, front to back, until nothing more can show.
void march(const Medium& medium, const GasRay& ray, std::vector<GasSegment>& segments);

}  // namespace pfx
