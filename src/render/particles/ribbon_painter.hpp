#pragma once

#include "render/particles/ribbons.hpp"

namespace pfx {

/// Draws an emitter's ribbons, back to front by their heads. Returns the number of draw calls.
int draw_ribbons(const Material& material, const Particles& particles, const Particles* next,
                 const Stage& stage);

}  // namespace pfx
