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

/// Where a particle is among the next frame's, if it is still alive.
inline std::optional<size_t> find_in_next(const DrawBatch& batch, size_t index) {
  return find_particle(*batch.next, batch.particles.id[index]);
}

}  // namespace pfx
