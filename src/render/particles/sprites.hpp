// From particles to the quads that shaders/sprite.vert.glsl draws. No GL.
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

/// Whether all its sprites lie squarely across the view.
bool faces_view(const DrawBatch& batch, const Stage& stage);

/// Replaces the list's content. Sprites that cannot show are left out.
void build_sprites(const DrawBatch& batch, const Stage& stage, SpriteList& list);

/// Copies the sprites so that neighbours on screen follow each other.
void group_by_place(std::span<const SpriteInstance> sprites, const View& view,
                    std::vector<SpriteInstance>& grouped);

}  // namespace pfx
