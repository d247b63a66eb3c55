// A liquid's surface as a view sees it. The density is summed along each sample's ray, tile by
// tile.
#pragma once

#include <functional>

#include "render/liquids/droplets.hpp"
#include "render/view.hpp"

namespace pfx {

/// shaders/liquid.frag.glsl says what the images hold.
struct LiquidSurface {
  static constexpr size_t kImages = 4;

  Rect area;         ///< in pixels; a tile's may reach outside the frame
  int fineness = 1;  ///< samples along a pixel's side
  float size = 0;    ///< of the largest particle
  std::array<std::vector<glm::vec4>, kImages> images;

  [[nodiscard]] Size samples() const { return Size(area.width, area.height) * fineness; }
};

/// How far a droplet moves by the next frame, in the world.
using DropletMotion = std::function<glm::vec3(const Droplet&)>;

struct SurfaceRequest {
  const View& view;
  int most_fineness;
  int margin;            ///< in pixels, for an outline
  DropletMotion motion;  ///< if it is given, the third image has that instead
  bool is_flat;
  bool is_tile;
  int jobs;
};

LiquidSurface find_surface(std::span<const Droplet> droplets, const SurfaceRequest& request);

/// A droplet in samples across the view, and units along it. At an offset d from its centre,
/// q = flat(d.x, d.y) + steepness * (d.z - dot(lean, d.xy))^2, and its density is peak * (1 - q)^2.
struct Blot {
  glm::vec3 centre;
  glm::vec3 reach;
  glm::vec3 flat;  ///< the factors of x^2, xy and y^2
  glm::vec2 lean;
  float steepness;
  float peak;
  float zoom;      ///< samples a unit
  glm::vec4 body;  ///< the first four numbers of a Finish
  glm::vec4 skin;  ///< the rest, or the motion
};

struct SurfaceTile {
  static constexpr int kSide = 8;

  Size corner;
  std::vector<const Blot*> blots;  ///< by where they begin, the nearest first
};

/// Normals are taken from blots that are this much wider, which hides the single ones.
constexpr float kNormalWidening = 1.5F;
/// The density at the surface; it is 1 inside.
constexpr float kSurfaceLevel = 0.4F;

/// `step` is the distance between samples along a ray, and `murk` the least of any blot. In place
/// of the coverage, it leaves the greatest density.
void trace_tile(const SurfaceTile& tile, float step, float murk, LiquidSurface& surface);

}  // namespace pfx
