#pragma once

#include "sim/limits.hpp"
#include "world/world.hpp"

namespace pfx {

/// Where the particles of a liquid's pool lie: on a lattice that fills the emitter's shape. Throws
/// an input Error if there are none, or too many.
std::vector<glm::vec3> pool_sites(const Instance<Emitter>& emitter, bool is_flat,
                                  const Limits& limits);

}  // namespace pfx
