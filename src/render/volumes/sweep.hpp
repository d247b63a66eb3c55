// Shadows are swept through the grid away from each light, which is one read a cell and not a
// march. A cell takes its light from its three neighbours on the light's side, so shadows soften
// with distance, as those in smoke do.
#pragma once

#include "render/shading/one_lane.hpp"
#include "render/volumes/medium.hpp"

namespace pfx {

/// For each cell that rays may read: sets `shares` to the share of a light that gets there, times a
/// weight, or adds that to it. `place` is as in ShaderLight, in cells.
void sweep(const Medium& medium, const glm::vec4& place, float weight, bool adds, float* shares);

/// A light that has been swept.
struct SweptLight {
  ShaderLight light;  ///< in cells
  const float* shares;
  bool is_sky = false;
  const float* outer = nullptr;  ///< the share that other things leave of it, if they take any
};

/// How smoke gives light back.
struct SmokeResponse {
  bool is_white;      ///< whatever colours it has
  float most_albedo;  ///< paler smoke is dimmed towards this; 0 for no limit
  glm::vec3 to_eye;   ///< a unit vector, in cells
  float rim;
};

/// Sets a row to the light that its smoke gives back, or adds that.
void add_swept(const Medium& medium, const Medium::Row& row, std::span<const SweptLight> lights,
               const SmokeResponse& response, bool adds, glm::vec4* out);

}  // namespace pfx
