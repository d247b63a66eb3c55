// Where the objects are during a step, and telling their motion from their jumps.
#include <glm/geometric.hpp>

#include "sim/collide.hpp"

namespace pfx {
namespace {

/// Narrows a step down to about 1e-5 of its length, which is still longer than an instant.
constexpr int kHalvings = 17;

struct Sighting {
  double time;
  Stance stance;
};

/// About the farthest that a point of the object is moved.
double change_between(const Sighting& a, const Sighting& b) {
  const Stance& from = a.stance;
  const Stance& to = b.stance;
  double change =
      glm::distance(from.frame.position, to.frame.position) + glm::distance(from.half, to.half);
  for (int axis = 0; axis < 3; ++axis) {
    change += glm::distance(from.frame.rotation[axis], to.frame.rotation[axis]) * to.half[axis];
  }
  return change;
}

/// The moments on either side of a jump. Halving an interval halves motion, but not a jump; this
/// finds those of step keys, parents, joints, a path's corners and a loop's wrap alike.
template <class Look>
std::optional<std::pair<Sighting, Sighting>> find_jump(Sighting from, Sighting to, Look look) {
  double change = change_between(from, to);
  for (int halving = 0; halving < kHalvings; ++halving) {
    if (!(change > 0)) {
      return std::nullopt;
    }
    const Sighting middle = look((from.time + to.time) / 2);
    const double early = change_between(from, middle);
    const double late = change_between(middle, to);
    if (std::max(early, late) < 0.6 * change) {
      return std::nullopt;
    }
    (early > late ? to : from) = middle;
    change = std::max(early, late);
  }
  return std::pair(from, to);
}

/// A model takes its size into its triangles, and then has none of its own.
void add_shell(Collider& collider, const World& world, const BoundObject& model, double from,
               double to) {
  const Vec3 before = 2.0 * std::exchange(collider.before.half, Vec3(0));
  const Vec3 after = 2.0 * std::exchange(collider.after.half, Vec3(0));
  const bool is_still = *find_clip(*model.instance->spec) < 0 && before == after;
  collider.shell = is_still && before == model.shell->stretch()
                       ? model.shell
                       : std::make_shared<Shell>(model.shell->moved(
                             *world.object_pose(*model.instance, from).meshes, before,
                             *world.object_pose(*model.instance, to).meshes, after));
}

}  // namespace

std::vector<Collider> pose_colliders(const Program& program, const Step& step) {
  const World& world = *program.world;
  std::vector<Collider> colliders;
  for (const BoundObject& bound : program.colliders) {
    const Instance<Object>* object = bound.instance;
    const auto look = [&](double time) {
      Transform frame = inverse(program.to_world(time)) * world.transform(object->node, time);
      const Vec3 half = world.extent(*object, time) * (std::exchange(frame.scale, 1) / 2);
      return Sighting{time, {frame, inverse(frame), half}};
    };
    const Sighting first = look(step.from);
    const Sighting last = look(step.to);
    Collider c{object->spec->type, first.stance, last.stance};
    if (const auto jump = find_jump(first, last, look)) {
      c.across_jump = {first.stance, last.stance};
      if (jump->first.time > step.middle()) {
        c.after = jump->first.stance;
      } else {
        c.before = jump->second.stance;
      }
    }
    if (bound.shell) {
      add_shell(c, world, bound, step.from, step.to);
    }
    const double scale = inverse(program.to_world(step.to)).scale *
                         world.transform(program.instance->node, step.to).scale;
    c.margin = program.spec->liquid ? 0 : program.spec->collision->radius * scale;
    c.moves = c.before.frame.position != c.after.frame.position ||
              c.before.frame.rotation != c.after.frame.rotation;
    c.grows = c.before.half != c.after.half;
    colliders.push_back(c);
  }
  return colliders;
}

}  // namespace pfx
