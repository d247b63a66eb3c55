// The geometry of collisions: where a straight path first meets a shape.
#pragma once

#include "world/world.hpp"

namespace pfx {

/// An object during one step, in the space in which the particles are stored.
struct Collider {
  ObjectType type = ObjectType::box;
  Transform before;  ///< rigid, at the step's start
  Transform after;
  Transform into_before;
  Transform into_after;
  Vec3 half{0};       ///< half its extent, at the step's end
  double margin = 0;  ///< the particles' radius
  double growth = 0;  ///< of the half extent during the step, at most
  bool moves = false;
};

struct Contact {
  double share = 0;  ///< of the path
  Vec3 normal{0};
  double depth = 0;  ///< how far inside the path began
};

/// The path is in the collider's frame, and the collider is thickened by `skin`. A path that begins
/// in a solid, deeper than `slack` below its surface, is free to leave it. A plane has two sides.
std::optional<Contact> sweep(const Collider& collider, const Vec3& from, const Vec3& to,
                             double skin, double slack);

}  // namespace pfx
