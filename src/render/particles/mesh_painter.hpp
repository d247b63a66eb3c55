#pragma once

#include "render/model_buffers.hpp"
#include "render/particles/batch.hpp"

namespace pfx {

/// Draws an emitter's particles as instances of its model.
class MeshPainter {
 public:
  MeshPainter(Resources& resources, const Emitter& emitter, ColorSpace space);

  /// `depth` is scratch of the target's size, in which faces hide each other. Without it they all
  /// show, as suits blending that has no order. Returns the number of draw calls, one a material.
  int draw(const DrawBatch& batch, const Stage& stage, const gl::Texture* depth);

 private:
  /// Returns a box around the instances, in view space.
  Bounds3 upload(const DrawBatch& batch, const Stage& stage);

  ModelBuffers model_;
  std::optional<GLenum> outward_;
  std::vector<std::shared_ptr<const gl::Texture>> textures_;  ///< one a part; may be null
  GLsizei count_ = 0;
  gl::Buffer instances_;
  gl::Buffer details_;
  gl::Buffer next_transforms_;
};

}  // namespace pfx
