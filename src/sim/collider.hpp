// The geometry of collisions: where a straight path first meets a shape.
#pragma once

#include "sim/shell.hpp"
#include "world/world.hpp"

namespace pfx {

/// Where an object is at one time, in the space in which the particles are stored.
struct Stance {
  Transform frame;  ///< rigid
  Transform into;   ///< its inverse
  Vec3 half{0};     ///< half its extent
};

/// An object during one step.
struct Collider {
  ObjectType type = ObjectType::box;
  /// At the step's ends or, if it jumps, at those of the longer part in which it does not.
  Stance before;
  Stance after;
  std::optional<std::pair<Stance, Stance>> across_jump;  ///< then, at the step's ends
  double margin = 0;                                     ///< the particles' radius
  bool moves = false;
  bool grows = false;
  /// Of a model, which has no other size or growth. It has two sides, as a plane does.
  std::shared_ptr<const Shell> shell;

  /// How far growth over the step moves the surface beside a point, both in its own frame.
  /// `half` is its half extent when the point is there.
  [[nodiscard]] Vec3 growth_at(const Vec3& point, const Vec3& half) const;
};

struct Contact {
  double share = 0;  ///< of the path
  Vec3 normal{0};
  double depth = 0;  ///< how far inside the path began
  Vec3 flex{0};      ///< how far a model's surface moves there, over the whole step
};

/// The path is in the collider's frame, against its size at the step's end, thickened by `skin`.
/// A path that begins
/// in a solid, deeper than `slack` below its surface, is free to leave it. A plane has two sides.
/// `shares` says when in the step the path begins and ends.
std::optional<Contact> sweep(const Collider& collider, const Vec3& from, const Vec3& to,
                             const Vec2& shares, double skin, double slack);

}  // namespace pfx
