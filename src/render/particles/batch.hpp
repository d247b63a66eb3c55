// What a draw of particles is made from.
#pragma once

#include <span>

#include "render/particles/material.hpp"

namespace pfx {

/// Nothing is drawn that reaches farther than this, in pixels: clipping it would lose all digits.
constexpr float kLargestParticle = 1e9F;

/// Some of an emitter's particles, in drawing order.
struct DrawBatch {
  const Material& material;
  const Particles& particles;
  const Particles* next;  ///< the emitter one frame later, for a plane that moves
  std::span<const uint32_t> indices;
};

/// In the scene's order, among others that GL draws, the picture would go to and from GL for each
/// few particles.
inline bool is_scrap_among_gl(const DrawBatch& batch, const Stage& stage) {
  return stage.target->is_with_gl() &&
         batch.indices.size() < std::min<size_t>(batch.particles.count(), 4096);
}

/// Where a particle is among the next frame's, if it is still alive.
inline std::optional<size_t> find_in_next(const DrawBatch& batch, size_t index) {
  return find_particle(*batch.next, batch.particles.id[index]);
}

}  // namespace pfx
