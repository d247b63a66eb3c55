// Where particles and gas are, as a camera sees them, from geometry alone.
#pragma once

#include <functional>

#include "sim/snapshot.hpp"
#include "world/world.hpp"

namespace pfx {

/// Calls `visit` with the centre, in view space, and the radius of a sphere around each sprite,
/// mesh, trail point and piece of gas that is drawn and not wholly transparent.
void for_each_bound(const World& world, const Snapshot& snapshot,
                    const std::function<void(const glm::vec3&, float)>& visit);

}  // namespace pfx
