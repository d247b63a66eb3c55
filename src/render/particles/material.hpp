// How an emitter's sprites, meshes or ribbons look: their textures, shader variant and blending.
#pragma once

#include "render/native/facets.hpp"
#include "render/resources.hpp"
#include "render/stage.hpp"

namespace pfx {

/// The attributes that only some materials need. Shaders read them at locations 10 to 12.
struct ParticleDetail {
  glm::vec4 box;        ///< centre and half extent of the part that is drawn, within 0..1
  glm::vec2 next_cell;  ///< from this cell, in the atlas
  glm::vec2 scroll;
  glm::vec3 dissolve;
  float next_share;

  static void attach(const gl::Buffer& buffer, gl::VertexArray& array,
                     gl::Step step = gl::Step::instance) {
    array.attach(buffer, 10, {4, 4, 4}, step);
  }
};

/// Feeds locations 13 to 15, which otherwise only the motion plane needs.
inline void attach_clearness(const gl::Buffer& buffer, gl::VertexArray& array, gl::Step step) {
  array.attach(buffer, 13, {4, 4, 4}, step);
}

Blending blending_of(Blend blend, const Stage& stage);

class Material {
 public:
  Material(Resources& resources, const Emitter& emitter, Primitive primitive, ColorSpace space);

  /// Puts the program, its textures and the blending in use.
  const gl::Program& use(const Stage& stage, Defines defines, const Particles& particles) const;

  /// In place of use(), if native code can draw it on that stage; or else null.
  [[nodiscard]] std::shared_ptr<const FacetBrush> brush(const Stage& stage,
                                                        const Particles& particles) const;
  /// Whether sprites that face the view can take the quicker way.
  [[nodiscard]] bool suits_splats(const FacetBrush& brush) const;
  /// A soft ribbon that stopped dead would draw a seam across its particle's sprite.
  [[nodiscard]] bool fades_in() const;

  /// If it is not null, use() needs a Clearness for each particle.
  [[nodiscard]] const Screens* screens(const Stage& stage, const Particles& particles) const {
    return is_lit(stage) ? stage.screens_before(&particles) : nullptr;
  }

  /// Whether use() needs a ParticleDetail for each particle.
  [[nodiscard]] bool is_detailed(const Stage& stage) const;

  /// A particle's cell, and the one that it fades into, for its size on screen.
  [[nodiscard]] std::pair<const AtlasCell*, const AtlasCell*> cells(const Particles& particles,
                                                                    size_t index,
                                                                    const glm::vec2& pixels) const {
    const size_t image = particles.texture.empty() ? 0 : particles.texture[index];
    const int frame = particles.frame.empty()
                          ? 0
                          : std::clamp(static_cast<int>(particles.frame[index]), 0, frames_ - 1);
    const AtlasCell* first = &atlas_->cell(image, 0, pixels);
    return {first + frame, first + (crossfades_ ? (frame + 1) % frames_ : frame)};
  }

  [[nodiscard]] ParticleDetail detail(const Particles& particles, size_t index, const Bounds2& box,
                                      const glm::vec2& next_cell) const;

  [[nodiscard]] const Emitter& emitter() const { return emitter_; }
  [[nodiscard]] const TextureAtlas& atlas() const { return *atlas_; }
  [[nodiscard]] ColorSpace space() const { return space_; }
  [[nodiscard]] bool is_smooth() const { return emitter_.filter != Filter::nearest; }

  /// Whether it only hides what shines behind it.
  [[nodiscard]] bool is_dark(const Stage& stage) const;

 private:
  [[nodiscard]] Defines variant(const Stage& stage, Defines defines,
                                const Particles& particles) const;
  [[nodiscard]] bool is_lit(const Stage& stage) const;
  [[nodiscard]] glm::vec4 fresnel(const Stage& stage) const;
  [[nodiscard]] FacetDissolve dissolve(const Stage& stage) const;
  [[nodiscard]] FacetPlane native_plane(const Stage& stage) const;
  [[nodiscard]] float distortion(const Stage& stage) const;
  [[nodiscard]] float hardness(float scale) const;
  void set_uniforms(const gl::Program& program, const Stage& stage, float scale) const;

  Resources& resources_;
  const Emitter& emitter_;
  Primitive primitive_;
  ColorSpace space_;
  // The emitter's, or its trail's.
  const std::optional<Dissolve>& dissolve_;
  Vec2 scroll_;
  glm::bvec2 wraps_{false};
  int frames_ = 1;
  bool crossfades_ = false;
  std::shared_ptr<const TextureAtlas> atlas_;
  std::shared_ptr<const gl::Texture> noise_;
  std::optional<Raster> native_noise_;
  std::optional<gl::Texture> gradient_;
  std::optional<PackedTexels> packed_gradient_;
};

/// The centre and half extent in the atlas of a part of a cell.
inline glm::vec4 atlas_region(const AtlasCell& cell, const Bounds2& box) {
  return {cell.origin + cell.extent * (box.low + box.high) * 0.5F,
          cell.extent * (box.high - box.low) * 0.5F};
}

}  // namespace pfx
