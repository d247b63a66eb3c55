#pragma once

#include "render/model_buffers.hpp"
#include "render/particles/facet_painter.hpp"

namespace pfx {

/// Scratch of a target's size, in which faces hide each other.
struct SharedDepth {
  const gl::Texture& texture;
  Bounds3
      box{};  ///< around all that will be drawn with it, in view space; if empty, the first draw's
  bool is_cleared = false;
};

struct MeshInstance {
  glm::mat3x4 to_view;  ///< by rows
  glm::vec4 color;
  glm::vec4 region;
  float intensity;
};

/// Draws an emitter's particles as instances of its model.
class MeshPainter {
 public:
  MeshPainter(Resources& resources, const World& world, const Emitter& emitter);

  /// Without `depth` all faces show, as suits blending that has no order. Returns the number of
  /// draw calls: one a material, for each pose.
  int draw(const DrawBatch& batch, const Stage& stage, SharedDepth* depth);

  /// Whether native code can draw so many of this model; and that in place of draw().
  [[nodiscard]] bool suits_facets(size_t count) const;
  int draw_facets(const DrawBatch& batch, const Stage& stage,
                  const std::shared_ptr<const FacetBrush>& brush);

 private:
  struct Placements {
    std::vector<MeshInstance> instances;
    std::vector<ParticleDetail> details;
    std::vector<glm::mat3x4> next_transforms;
    std::vector<Clearness> clearness;
  };

  [[nodiscard]] double clip_time(double age) const;
  /// Poses the model for particles of this age.
  void pose(double age, const Stage& stage);
  /// The batch's particles share a pose. Returns a box around them, in view space.
  Bounds3 place(const DrawBatch& batch, const Stage& stage);
  void upload();
  /// Those that are drawn, in turn; none stands for both at once.
  [[nodiscard]] std::vector<std::optional<GLenum>> windings(const Mesh& mesh,
                                                            const Emitter& emitter,
                                                            const Stage& stage) const;
  void add_corners(const Mesh& mesh, bool is_linear, FacetMesh& facets) const;
  void draw_part(size_t part, const DrawBatch& batch, const Stage& stage, const Bounds3& box);

  const World& world_;
  const Model& source_;
  int clip_;  ///< -1 at rest
  double pace_;
  glm::vec3 pivot_;
  ModelBuffers model_;
  std::optional<GLenum> outward_;
  std::vector<std::shared_ptr<const gl::Texture>> textures_;  ///< one a part; may be null
  std::vector<gl::Buffer> next_positions_;                    ///< one a part, if it is animated
  Placements placed_;
  gl::Buffer instances_;
  gl::Buffer details_;
  gl::Buffer next_transforms_;
  gl::Buffer clearness_;
};

}  // namespace pfx
