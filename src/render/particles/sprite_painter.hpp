#pragma once

#include "render/particles/sprites.hpp"

namespace pfx {

/// Draws batches of sprites, and keeps its buffers from one to the next.
class SpritePainter {
 public:
  explicit SpritePainter(const gl::DriverInfo& driver);

  /// Returns the number of draw calls: one, unless nothing shows.
  int draw(const DrawBatch& batch, const Stage& stage);

 private:
  float widest_point_;  ///< 0 where quads are no slower
  SpriteList list_;
  std::vector<SpriteInstance> grouped_;
  gl::Buffer instances_;
  gl::Buffer details_;
  gl::Buffer next_quads_;
  gl::Buffer clearness_;
};

}  // namespace pfx
