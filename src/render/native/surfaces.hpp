// Lights surfaces that were drawn beforehand, as lights.glsl does.
#pragma once

#include "render/lights.hpp"
#include "render/native/raster.hpp"
#include "render/shadows/map_plan.hpp"

namespace pfx {

/// At each pixel: the albedo and the coverage; the normal and the z in view space; the emission.
constexpr int kSurfaceChannels = 8;
constexpr int kChannelsWithEmission = 11;

struct LitSurfaces {
  const Raster* surfaces;
  View view;
  ColorSpace space;
  glm::vec3 ambient;
  std::vector<ShaderLight> lights;
  bool is_grey;                          ///< as lamps see them: with no colour and no emission
  std::vector<const Raster*> shadows{};  ///< the share that is stopped, of each of the first lights
};

/// A light's map within the atlas.
struct NativeMap {
  const Raster* atlas;
  MapPlan plan;
  int top;
  glm::mat4 from_view;
};

void cast_shadow(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
                 Raster& shares, const Rect& part);

/// Replaces the pixels that the surfaces cover.
void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part);

}  // namespace pfx
