#pragma once

#include "render/model_buffers.hpp"
#include "render/particles/batch.hpp"

namespace pfx {

/// Scratch of a target's size, in which faces hide each other.
struct SharedDepth {
  const gl::Texture& texture;
  Bounds3
      box{};  ///< around all that will be drawn with it, in view space; if empty, the first draw's
  bool is_cleared = false;
};

/// Draws an emitter's particles as instances of its model.
class MeshPainter {
 public:
  MeshPainter(Resources& resources, const World& world, const Emitter& emitter);

  /// Without `depth` all faces show, as suits blending that has no order. Returns the number of
  /// draw calls: one a material, for each pose.
  int draw(const DrawBatch& batch, const Stage& stage, SharedDepth* depth);

 private:
  [[nodiscard]] double clip_time(double age) const;
  /// Poses the model for particles of this age.
  void pose(double age, const Stage& stage);
  /// The batch's particles share a pose. Returns a box around them, in view space.
  Bounds3 upload(const DrawBatch& batch, const Stage& stage);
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
  GLsizei count_ = 0;
  gl::Buffer instances_;
  gl::Buffer details_;
  gl::Buffer next_transforms_;
  gl::Buffer clearness_;
};

}  // namespace pfx
