#include "sim/crowds/walls.hpp"

#include "base/hash.hpp"

namespace pfx {
namespace {

constexpr size_t kMostCandidates = 24;
constexpr size_t kMostWalls = 6;

/// In a flat world, an object has no end along Z.
constexpr double kEndless = 1e9;

Foot foot_on_box(const Vec3& p, const Vec3& half) {
  const Vec3 point = glm::clamp(p, -half, half);
  if (const double distance = glm::distance(p, point); distance > 0) {
    return {point, point, (p - point) / distance, distance};
  }
  const Vec3 depth = half - glm::abs(p);
  const int axis = depth.y <= std::min(depth.x, depth.z) ? 1 : depth.x <= depth.z ? 0 : 2;
  Vec3 normal(0);
  normal[axis] = p[axis] < 0 ? -1 : 1;
  return {p + normal * depth[axis], p + normal * depth[axis], normal, -depth[axis]};
}

/// Straight towards the centre, which on an uneven ball is only near the nearest point.
Foot foot_on_ball(const Vec3& p, const Vec3& radii) {
  const Vec3 unit = unit_or(p / radii, {1, 0, 0});
  const Vec3 normal = glm::normalize(unit / radii);
  return {unit * radii, unit * radii, normal, glm::dot(p - unit * radii, normal)};
}

Foot foot_on_cylinder(const Vec3& p, const Vec3& half) {
  Foot side = foot_on_ball({p.x, 0, p.z}, half);
  const Vec3 up(0, p.y < 0 ? -1 : 1, 0);
  const double above = std::abs(p.y) - half.y;
  if (side.distance > 0 && above > 0) {
    const Vec3 away = side.normal * side.distance + up * above;
    const Vec3 rim = side.before + up * half.y;
    return {rim, rim, glm::normalize(away), glm::length(away)};
  }
  side.before.y = side.after.y = p.y;
  return side.distance > above ? side : Foot{p - up * above, p - up * above, up, above};
}

Foot foot_on(const Collider& collider, const Vec3& p) {
  const Vec3 half = glm::max(collider.before.half, 1e-12);
  Foot foot = collider.type == ObjectType::sphere     ? foot_on_ball(p, half)
              : collider.type == ObjectType::cylinder ? foot_on_cylinder(p, half)
                                                      : foot_on_box(p, half);
  if (collider.type == ObjectType::plane && foot.distance < 1e-6) {
    foot.normal = {0, 1, 0};  // what is born on it belongs to its upper side
  }
  foot.after += collider.grows ? collider.growth_at(foot.before, half) : Vec3(0);
  return foot;
}

struct NearWall {
  Wall wall;
  const Collider* collider;
  uint32_t triangle;

  /// Whether all of its piece lies behind another's plane, which then keeps the particle out of it.
  [[nodiscard]] bool is_behind(const Wall& other) const {
    const Stance& stance = collider->after;
    const Vec3 direction = stance.into.rotation * Vec3(other.normal);
    const double height = collider->shell ? collider->shell->height(triangle, direction)
                                          : glm::dot(glm::abs(direction), stance.half);
    return other.distance(stance.frame.position) + height <= 1e-3 * std::abs(wall.gap) + 1e-6;
  }
};

void flatten(Collider& collider) {
  for (Stance* stance : {&collider.before, &collider.after}) {
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(stance->frame.rotation[axis].z) > 0.99 &&
          (axis != 1 || collider.type != ObjectType::plane)) {
        stance->half[axis] = kEndless;
      }
    }
  }
}

}  // namespace

Walls::Walls(std::vector<Collider> colliders, double seconds, bool is_flat)
    : seconds_(seconds), is_flat_(is_flat) {
  for (Collider& collider : colliders) {
    if (collider.type == ObjectType::plane) {
      collider.before.half.y = collider.after.half.y = 0;
    }
    const Vec3 extent = collider.shell ? collider.shell->extent() : collider.after.half;
    const Transform& from = collider.before.frame;
    const Transform& to = collider.after.frame;
    double travel = glm::distance(from.position, to.position) +
                    glm::distance(collider.before.half, collider.after.half);
    Vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) {
      travel += glm::distance(from.rotation[axis], to.rotation[axis]) * extent[axis];
      reach += glm::abs(to.rotation[axis]) * extent[axis];
    }
    if (is_flat && !collider.shell) {
      flatten(collider);
      reach.z = kEndless;
    }
    const Vec3 low = to.position - reach - travel;
    const Vec3 high = to.position + reach + travel;
    obstacles_.push_back({std::move(collider), low, high, travel});
  }
}

void Walls::add_near(const glm::vec3& point, float reach, std::vector<Wall>& walls) const {
  std::array<NearWall, kMostCandidates> found;
  size_t count = 0;
  const auto consider = [&](const Collider& collider, const Foot& foot, uint32_t triangle) {
    const Vec3 now = collider.before.frame.point(foot.before);
    const Vec3 then = collider.after.frame.point(foot.after);
    Vec3 normal = collider.after.frame.rotation * foot.normal;
    if (foot.distance > reach + glm::distance(now, then) ||
        (is_flat_ && std::abs(normal.z) > 0.9)) {
      return;
    }
    normal = is_flat_ ? glm::normalize(Vec3(normal.x, normal.y, 0)) : normal;
    const NearWall candidate{{normal, static_cast<float>(glm::dot(normal, then)),
                              (then - now) / seconds_, static_cast<float>(foot.distance)},
                             &collider,
                             triangle};
    if (count < kMostCandidates || candidate.wall.gap < found.back().wall.gap) {
      size_t at = std::min(count, kMostCandidates - 1);
      for (count = at + 1; at > 0 && found[at - 1].wall.gap > candidate.wall.gap; --at) {
        found[at] = found[at - 1];
      }
      found[at] = candidate;
    }
  };
  for (const Obstacle& obstacle : obstacles_) {
    const glm::vec3 outside = glm::max(obstacle.low - point, point - obstacle.high);
    if (std::max({outside.x, outside.y, outside.z}) > reach) {
      continue;
    }
    const Collider& collider = obstacle.collider;
    const Vec3 local = collider.before.into.point(point);
    if (collider.shell) {
      const double far = reach + obstacle.travel;
      collider.shell->for_each_in(local - far, local + far, [&](uint32_t triangle) {
        consider(collider, collider.shell->foot(triangle, local), triangle);
      });
    } else {
      consider(collider, foot_on(collider, local), 0);
    }
  }
  const size_t first = walls.size();
  for (size_t i = 0; i < count && walls.size() < first + kMostWalls; ++i) {
    const auto nearer = std::span(walls).subspan(first);
    NearWall& next = found[i];
    if (std::ranges::none_of(nearer, [&](const Wall& wall) { return next.is_behind(wall); })) {
      next.wall.is_twin = std::ranges::any_of(
          nearer, [&](const Wall& wall) { return glm::dot(wall.normal, next.wall.normal) > 0.5F; });
      walls.push_back(next.wall);
    }
  }
}

uint64_t Walls::hash(uint64_t seed) const {
  for (const Obstacle& obstacle : obstacles_) {
    const Collider& c = obstacle.collider;
    const std::array kind{static_cast<uint64_t>(c.type), c.shell ? c.shell->hash() : 0};
    seed = hash_values<Stance>(std::array{c.before, c.after}, hash_values<uint64_t>(kind, seed));
  }
  return seed;
}

}  // namespace pfx
