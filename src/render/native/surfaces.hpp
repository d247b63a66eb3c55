// Lights surfaces that were drawn beforehand, as lights.glsl does.
#pragma once

#include "render/lights.hpp"
#include "render/native/raster.hpp"

namespace pfx {

struct LitSurfaces {
  /// At each pixel: the albedo and the coverage; the normal and the z in view space; and, if it has
  /// eleven channels, the emission.
  const Raster* surfaces;
  View view;
  ColorSpace space;
  glm::vec3 ambient;
  std::vector<ShaderLight> lights;
};

/// Replaces the pixels that the surfaces cover.
void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part);

}  // namespace pfx
