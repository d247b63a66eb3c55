// The response to collisions.
#include "sim/collide.hpp"

#include <glm/geometric.hpp>

#include "sim/draw.hpp"

namespace pfx {
namespace {

/// A particle in a corner stops here after this many contacts in one step.
constexpr int kMostContacts = 6;

/// Surfaces are thickened by some float roundings. A particle that touches one is put in the middle
/// of that skin, where it can neither slip through nor lose contact.
double skin_at(const Vec3& p) {
  return 4e-6 * std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z), 1.0});
}

/// Shortens a velocity by an amount, down to nothing.
Vec3 slowed(const Vec3& velocity, double amount) {
  const double speed = glm::length(velocity);
  return speed > amount ? velocity * (1 - amount / speed) : Vec3(0);
}

/// What is left of a particle's step: a parabola from `position` to `end`.
struct Flight {
  double time;
  double left;
  Vec3 position;
  Vec3 velocity;
  Vec3 acceleration;
  Vec3 end;
};

struct Hit {
  size_t collider;
  Contact contact;  ///< with its normal in the particles' space
  double approach;  ///< the path's length along the normal, relative to the surface
  Vec3 surface_velocity;
};

/// A point in the collider's frame, at a time within the step.
Vec3 into(const Collider& collider, const Vec3& p, double time, const Step& step) {
  const Vec3 after = collider.into_after.point(p);
  const double back = (step.to - time) / (step.to - step.from);
  return collider.moves ? glm::mix(after, collider.into_before.point(p), back) : after;
}

std::optional<Hit> first_hit(const std::vector<Collider>& colliders, const Flight& flight,
                             const Step& step) {
  const double length = step.to - step.from;
  std::optional<Hit> first;
  for (size_t c = 0; c < colliders.size(); ++c) {
    const Collider& collider = colliders[c];
    const Vec3 from = into(collider, flight.position, flight.time, step);
    const Vec3 to = into(collider, flight.end, flight.time + flight.left, step);
    const Vec3 swept =
        collider.moves ? collider.after.point(from) - collider.before.point(from) : Vec3(0);
    auto contact = sweep(collider, from, to, skin_at(flight.position), glm::length(swept) / 8);
    if (contact && (!first || contact->share < first->contact.share)) {
      const double approach = glm::dot(to - from, contact->normal);
      contact->normal = collider.after.rotation * contact->normal;
      first = {c, *contact, approach, swept / length};
    }
  }
  return first;
}

/// Moves the flight on to the hit. Its time is taken from the parabola, not the chord, so that a
/// bounce neither gains nor loses energy.
void reach(Flight& flight, const Hit& hit, const std::vector<Collider>& colliders,
           const Step& step) {
  const Vec3& normal = hit.contact.normal;
  const double gap = -hit.contact.share * hit.approach;
  const double a = glm::dot(flight.acceleration, normal);
  const double b = hit.approach / flight.left - a * flight.left / 2;
  const double root = std::sqrt(std::max(b * b - 2 * a * gap, 0.0));
  const double exact = b < 0 ? 2 * gap / (root - b) : a < 0 ? (-b - root) / a : 0;
  const double t = std::clamp(exact, 0.0, flight.left);

  const Vec3 path = flight.end - flight.position;
  const Vec3 settle = normal * (hit.contact.depth - skin_at(flight.position) / 2);
  const Vec3 on_chord = flight.position + path * hit.contact.share + settle;
  const Vec3 on_arc = flight.position + path * (t / flight.left) +
                      flight.acceleration * (t * (t - flight.left) / 2) + settle;
  // Only the chord is known to be clear. In a corner, the arc may lie beyond another surface.
  const auto blocks = [&](const Collider& other) {
    const auto local = [&](const Vec3& p) { return into(other, p, flight.time + t, step); };
    return &other != &colliders[hit.collider] &&
           sweep(other, local(on_chord), local(on_arc), skin_at(on_chord), 0);
  };
  flight.position = std::any_of(colliders.begin(), colliders.end(), blocks) ? on_chord : on_arc;
  flight.velocity += flight.acceleration * t;
  flight.time += t;
  flight.left -= t;
}

/// Reflects the flight, or lets it rest and slide if the bounce would be over within two ticks.
void rebound(Flight& flight, const Hit& hit, double bounce, double friction, double tick_length) {
  const Vec3& normal = hit.contact.normal;
  const Vec3 relative = flight.velocity - hit.surface_velocity;
  const double inward = -glm::dot(relative, normal);
  const double pressing = std::max(-glm::dot(flight.acceleration, normal), 0.0);
  const bool rests = bounce * inward <= pressing * tick_length;
  const double outward = rests ? 0 : bounce * inward;

  const Vec3 along = slowed(relative + normal * inward, friction * std::max(inward + outward, 0.0));
  flight.velocity = hit.surface_velocity + along + normal * outward;
  if (rests && flight.left > 0) {
    const Vec3 free = along + (flight.acceleration + normal * pressing) * flight.left;
    flight.acceleration = (slowed(free, friction * pressing * flight.left) - along) / flight.left;
  }
  flight.end =
      flight.position + (flight.velocity + flight.acceleration * (flight.left / 2)) * flight.left;
}

void ride(const Collider& collider, Batch& batch, size_t i) {
  const Vec3 from = batch.old_position[i];
  const Vec3 to = collider.moves ? collider.after.point(collider.into_before.point(from)) : from;
  batch.position[i] = to;
  batch.velocity[i] = (to - from) / static_cast<double>(batch.dt[i]);
  batch.carried[i] = glm::vec3(0);
}

void collide_one(const Collision& spec, const std::vector<Collider>& colliders, const Step& step,
                 Batch& batch, size_t i, std::vector<Impact>& impacts) {
  const double dt = batch.dt[i];
  const Vec3 change = Vec3(batch.velocity[i]) - Vec3(batch.old_velocity[i]);
  Flight flight{batch.start[i],        dt,          batch.old_position[i],
                batch.old_velocity[i], change / dt, batch.position[i]};
  int contacts = 0;
  for (; contacts < kMostContacts && flight.left > 0; ++contacts) {
    const std::optional<Hit> hit = first_hit(colliders, flight, step);
    if (!hit) {
      break;
    }
    reach(flight, *hit, colliders, step);
    if (spec.response != Response::bounce) {
      impacts.push_back({i, contacts, flight.time, flight.position, flight.velocity});
      if (spec.response == Response::die) {
        batch.velocity[i] = flight.velocity;
        batch.kill(i, flight.time, flight.position);
        return;
      }
      batch.pool.stuck_to[batch.first + i] = static_cast<uint16_t>(hit->collider + 1);
      batch.position[i] = flight.position + hit->surface_velocity * flight.left;
      batch.velocity[i] = hit->surface_velocity;
      batch.carried[i] = glm::vec3(0);
      return;
    }
    const double inward = glm::dot(hit->surface_velocity - flight.velocity, hit->contact.normal);
    const bool is_impact = inward > 2 * glm::length(change / dt) * step.tick_length + 1e-6;
    rebound(flight, *hit, draw(spec.bounce, batch.key[i], "bounce"), spec.friction,
            step.tick_length);
    if (is_impact) {
      impacts.push_back({i, contacts, flight.time, flight.position, flight.velocity});
    }
  }
  if (contacts > 0) {
    const bool cornered = contacts == kMostContacts;
    batch.position[i] = cornered ? flight.position : flight.end;
    batch.velocity[i] = flight.velocity + flight.acceleration * (cornered ? 0 : flight.left);
  }
}

}  // namespace

std::vector<Collider> pose_colliders(const Program& program, const Step& step) {
  const World& world = *program.world;
  std::vector<Collider> colliders;
  if (program.colliders.empty()) {
    return colliders;
  }
  const Transform from_world_before = inverse(program.to_world(step.from));
  const Transform from_world = inverse(program.to_world(step.to));
  const double scale = from_world.scale * world.transform(program.instance->node, step.to).scale;
  for (const Instance<Object>* object : program.colliders) {
    Collider c{object->spec->type, from_world_before * world.transform(object->node, step.from),
               from_world * world.transform(object->node, step.to)};
    c.half = world.extent(*object, step.to) * (c.after.scale / 2);
    c.growth = glm::length(c.half - world.extent(*object, step.from) * (c.before.scale / 2));
    c.margin = program.spec->collision->radius * scale;
    c.before.scale = 1;
    c.after.scale = 1;
    c.into_before = inverse(c.before);
    c.into_after = inverse(c.after);
    c.moves = c.before.position != c.after.position || c.before.rotation != c.after.rotation;
    colliders.push_back(c);
  }
  return colliders;
}

void collide(const Collision& spec, const std::vector<Collider>& colliders, const Step& step,
             Batch& batch, std::vector<Impact>& impacts) {
  for (size_t i = 0; i < batch.count; ++i) {
    if (batch.dt[i] <= 0) {
      continue;
    }
    const int stuck_to =
        spec.response == Response::stick ? batch.pool.stuck_to[batch.first + i] : 0;
    if (stuck_to > 0) {
      ride(colliders[stuck_to - 1], batch, i);
    } else {
      collide_one(spec, colliders, step, batch, i, impacts);
    }
  }
}

}  // namespace pfx
