// Where particles and gas are, as a camera sees them, from geometry alone.
#pragma once

#include <functional>

#include "pipeline/take.hpp"
#include "world/world.hpp"

namespace pfx {

/// Calls `visit` with the centre, in view space, and the radius of a sphere around each sprite,
/// mesh, trail point and piece of gas that is drawn and not wholly transparent.
void for_each_bound(const World& world, const Snapshot& snapshot,
                    const std::function<void(const glm::vec3&, float)>& visit);

/// How far a particle of size 1 reaches from its position.
glm::vec2 corner_of(const Emitter& emitter);

/// Whether a sphere in view space may show in the take's frame.
bool is_in_view(const Take& take, const CameraPose& camera, const glm::vec3& centre, float radius);

}  // namespace pfx
