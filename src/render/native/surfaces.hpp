// Lights surfaces that were drawn beforehand.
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
  bool is_white;  ///< as lamps see them
  bool has_glow;
  std::vector<const Raster*> shadows{};  ///< the share that is stopped, of each of the first lights
};

/// A part of the atlas of shadow maps, and the step from there to where a raster keeps it.
struct MapPiece {
  Rect area;
  Size shift;
};

/// A light's map.
struct NativeMap {
  const Raster* texels;
  glm::mat4 to_map;
  glm::vec4 layout;  ///< as receiver_at() takes it
  bool is_point;
  std::vector<MapPiece> known;  ///< nothing casts a shadow outside these
};

/// The share of the light that objects stop before each of a row of points in the air.
void stopped_by_solids(const NativeMap& map, const glm::vec3& start, const glm::vec3& step,
                       std::span<float> shares);

constexpr Size kShadowTile(16, 8);

/// For one such tile. Returns the part of the atlas on which its shares depend.
Rect cast_shadow(const LitSurfaces& scene, const ShaderLight& light, const NativeMap& map,
                 Raster& shares, const Rect& tile);

/// Replaces the pixels that the surfaces cover.
void light_surfaces(const LitSurfaces& scene, Raster& picture, const Rect& part);

/// Darkens them by the shadows on the surfaces, which do not show themselves.
void catch_shadows(const LitSurfaces& scene, Raster& picture, const Rect& part);

}  // namespace pfx
