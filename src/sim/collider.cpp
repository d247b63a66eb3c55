#include "sim/collider.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace pfx {
namespace {

/// A path that sinks by less than this share of the skin runs along the surface, but for rounding.
constexpr double kGrazing = 1.0 / 1024;

/// A convex solid is an intersection of simpler ones. A path is inside it from the last of its
/// entries into those to the first of its exits.
class Clipper {
 public:
  Clipper(const Vec3& from, const Vec3& to) : from_(from), path_(to - from) {}

  /// The space between two parallel faces.
  void slab(int axis, double half) {
    const double x = from_[axis];
    const double dx = path_[axis];
    Vec3 normal(0);
    normal[axis] = x < 0 ? -1 : 1;
    note_surface(half - std::abs(x), normal);
    if (dx == 0) {
      exit_ = std::abs(x) > half ? -1 : exit_;
      return;
    }
    const double near = std::copysign(half, -dx);
    normal[axis] = dx > 0 ? -1 : 1;
    clip((near - x) / dx, (-near - x) / dx, normal);
  }

  /// An ellipsoid, or an endless tube along an axis whose inverse radius is 0.
  void round(const Vec3& inverse_radii) {
    const Vec3 p = from_ * inverse_radii;
    const Vec3 d = path_ * inverse_radii;
    const double reach = glm::length(p);
    const double slope = glm::length(p * inverse_radii);
    note_surface(slope > 0 ? (1 - reach) * reach / slope : HUGE_VAL,
                 unit_or(p * inverse_radii, {0, 1, 0}));
    const double a = glm::dot(d, d);
    const double b = glm::dot(p, d);
    const double discriminant = b * b - a * (reach * reach - 1);
    if (a == 0 || discriminant < 0) {
      exit_ = reach > 1 ? -1 : exit_;
      return;
    }
    const double entry = (-b - std::sqrt(discriminant)) / a;
    clip(entry, (-b + std::sqrt(discriminant)) / a,
         unit_or((p + d * entry) * inverse_radii, {0, 1, 0}));
  }

  [[nodiscard]] std::optional<Contact> contact(double skin, double slack) const {
    if (nearest_.depth >= 0) {
      const double outward = glm::dot(path_, nearest_.normal);
      const bool held = nearest_.depth <= slack &&
                        (outward < nearest_.depth - skin || outward < -kGrazing * skin);
      return held ? std::optional(nearest_) : std::nullopt;
    }
    const bool hits = entry_.share >= 0 && entry_.share <= std::min(exit_, 1.0);
    return hits ? std::optional(entry_) : std::nullopt;
  }

 private:
  void note_surface(double depth, const Vec3& normal) {
    if (depth < nearest_.depth) {
      nearest_ = {0, normal, depth};
    }
  }

  void clip(double entry, double exit, const Vec3& normal) {
    if (entry > entry_.share) {
      entry_ = {entry, normal};
    }
    exit_ = std::min(exit_, exit);
  }

  Vec3 from_;
  Vec3 path_;
  Contact nearest_{0, {}, HUGE_VAL};  ///< the surface nearest to the start; depth < 0 outside
  Contact entry_{-HUGE_VAL};
  double exit_ = HUGE_VAL;
};

std::optional<Contact> sweep_plane(const Collider& plane, const Vec3& from, const Vec3& to,
                                   double skin) {
  // A particle born on the plane belongs to its upper side.
  const double side = from.y < -skin / 8 ? -1 : 1;
  const double above_from = side * from.y - plane.margin - skin;
  const double above_to = side * to.y - plane.margin - skin;
  if (above_to >= 0 || above_to >= above_from - kGrazing * skin) {
    return std::nullopt;
  }
  const double share = std::max(above_from, 0.0) / (above_from - above_to);
  const Vec3 point = glm::abs(from + (to - from) * share);
  if (std::max(point.x - plane.after.half.x, point.z - plane.after.half.z) > plane.margin + skin) {
    return std::nullopt;
  }
  return Contact{share, {0, side, 0}, std::max(-above_from, 0.0)};
}

/// Moves along the path, each time as far as the plane between it and the triangle allows.
std::optional<Contact> sweep_triangle(const Collider& model, uint32_t triangle, const Vec3& from,
                                      const Vec3& to, const Vec2& shares, double skin) {
  constexpr int kMostMoves = 12;
  double share = 0;
  for (int move = 0; move < kMostMoves && share <= 1; ++move) {
    const Foot foot =
        model.shell->foot(triangle, glm::mix(from, to, share), glm::mix(shares.x, shares.y, share));
    const Vec3 flex = foot.after - foot.before;
    const double closing = -glm::dot(to - from - flex * (shares.y - shares.x), foot.normal);
    const double gap = foot.distance - model.margin;
    if (closing <= kGrazing * skin) {
      return std::nullopt;
    }
    // One that slides in the middle of the skin must not catch on the next triangle's edge.
    if (gap <= (move == 0 ? 0.75 : 0.25) * skin) {
      return Contact{share, foot.normal, skin - gap, flex};
    }
    share += (gap - skin / 8) / closing;
  }
  return std::nullopt;
}

std::optional<Contact> sweep_model(const Collider& model, const Vec3& from, const Vec3& to,
                                   const Vec2& shares, double skin) {
  std::optional<Contact> first;
  const double reach = model.margin + 2 * skin;
  model.shell->for_each_in(
      glm::min(from, to) - reach, glm::max(from, to) + reach, [&](uint32_t triangle) {
        const auto contact = sweep_triangle(model, triangle, from, to, shares, skin);
        if (contact && (!first || std::pair(contact->share, -contact->depth) <
                                      std::pair(first->share, -first->depth))) {
          first = contact;
        }
      });
  return first;
}

}  // namespace

Vec3 Collider::growth_at(const Vec3& point, const Vec3& half) const {
  // The point's place on, or in, the same shape with a half extent of 1.
  Vec3 unit = point / glm::max(half + margin, 1e-30);
  if (type == ObjectType::sphere) {
    unit /= std::max(glm::length(unit), 1.0);
  } else if (type == ObjectType::cylinder) {
    const double reach = std::max(glm::length(Vec2(unit.x, unit.z)), 1.0);
    unit /= Vec3(reach, 1, reach);
  }
  unit.y = type == ObjectType::plane ? 0 : unit.y;
  return (after.half - before.half) * glm::clamp(unit, -1.0, 1.0);
}

std::optional<Contact> sweep(const Collider& collider, const Vec3& from, const Vec3& to,
                             const Vec2& shares, double skin, double slack) {
  if (collider.shell) {
    return sweep_model(collider, from, to, shares, skin);
  }
  if (collider.type == ObjectType::plane) {
    return sweep_plane(collider, from, to, skin);
  }
  const Vec3 half = collider.after.half + collider.margin + skin;
  Clipper clipper(from, to);
  if (collider.type == ObjectType::sphere) {
    clipper.round(1.0 / half);
  } else if (collider.type == ObjectType::cylinder) {
    clipper.round({1 / half.x, 0, 1 / half.z});
    clipper.slab(1, half.y);
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      clipper.slab(axis, half[axis]);
    }
  }
  return clipper.contact(skin, 8 * skin + slack + collider.margin);
}

}  // namespace pfx
