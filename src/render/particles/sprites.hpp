// From particles to the quads that shaders/sprite.vert.glsl draws, or to splats. No GL.
#pragma once

#include "render/particles/batch.hpp"

namespace pfx {

/// The part of a sprite that shows, in view space.
struct SpriteInstance {
  glm::vec3 center;
  float intensity;
  glm::vec3 right;   ///< from the centre to the edge
  float point_size;  ///< of a square of pixels that covers it
  glm::vec3 down;
  float rim;  ///< nothing shows outside the quad's inscribed ellipse, enlarged by this
  glm::vec4 color;
  glm::vec4 region;  ///< of the atlas
};

struct SpriteQuad {
  glm::vec3 center;
  glm::vec3 right;
  glm::vec3 down;
};

struct SpriteList {
  std::vector<SpriteInstance> instances;
  std::vector<ParticleDetail> details;  ///< if the material is detailed
  std::vector<SpriteQuad> next_quads;   ///< for a plane that moves
  std::vector<Clearness> clearness;     ///< if the material has screens
  Bounds2 pixels;

  /// The widest point, if all the sprites face the view squarely and points would be less work for
  /// a software rasteriser.
  std::optional<float> as_points;
};

/// Replaces the list's content. Sprites that cannot show are left out.
void build_sprites(const DrawBatch& batch, const Stage& stage, SpriteList& list);

/// The same as splats, for sprites that face the view. Gives the bounds of their pixels.
Bounds2 build_splats(const DrawBatch& batch, const Stage& stage, const Brush& brush,
                     std::vector<Splat>& splats);

}  // namespace pfx
