// The response to collisions.
#include "sim/collide.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "sim/draw.hpp"
#include "sim/flight.hpp"

namespace pfx {
namespace {

/// A particle in a corner stops here after this many contacts in one step.
constexpr int kMostContacts = 6;
/// What sliding counts as, for `dampen`.
constexpr double kHitsASecond = 30;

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

struct Hit {
  size_t collider;
  Contact contact;  ///< with its normal in the particles' space
  double approach;  ///< the path's length along the normal, relative to the surface
  Vec3 surface_velocity;
};

/// The share of the step that is still to come.
double share_left(double time, const Step& step) {
  return (step.to - time) / (step.to - step.from);
}

/// A point in the collider's frame, at a time within the step. It is as far from the collider at
/// its final size as it then was from the collider.
Vec3 into(const Collider& collider, const Vec3& p, double time, const Step& step) {
  const Vec3 after = collider.after.into.point(p);
  const double back = share_left(time, step);
  const Vec3 point = collider.moves ? glm::mix(after, collider.before.into.point(p), back) : after;
  if (!collider.grows) {
    return point;
  }
  return point +
         collider.growth_at(point, glm::mix(collider.after.half, collider.before.half, back)) *
             back;
}

std::optional<Hit> first_hit(const std::vector<Collider>& colliders, const Flight& flight,
                             const Step& step) {
  const double length = step.to - step.from;
  std::optional<Hit> first;
  for (size_t c = 0; c < colliders.size(); ++c) {
    const Collider& collider = colliders[c];
    const Vec3 from = into(collider, flight.position, flight.time, step);
    const Vec3 to = into(collider, flight.end, flight.time + flight.left, step);
    Vec3 swept = collider.moves
                     ? collider.after.frame.point(from) - collider.before.frame.point(from)
                     : Vec3(0);
    const double growth = glm::distance(collider.before.half, collider.after.half);
    const Vec2 shares =
        1.0 - Vec2(share_left(flight.time, step), share_left(flight.time + flight.left, step));
    auto contact = sweep(collider, from, to, shares, skin_at(flight.position),
                         (glm::length(swept) + growth) / 8);
    if (contact && (!first || contact->share < first->contact.share)) {
      const double approach =
          glm::dot(to - from - contact->flex * (shares.y - shares.x), contact->normal);
      const glm::dmat3& rotation = collider.after.frame.rotation;
      if (collider.shell) {
        swept += rotation * contact->flex;
      }
      contact->normal = rotation * contact->normal;
      if (collider.grows) {
        swept +=
            rotation * collider.growth_at(glm::mix(from, to, contact->share), collider.after.half);
      }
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
  double t = std::clamp(exact, 0.0, flight.left);

  const Vec3 path = flight.end - flight.position;
  const Vec3 settle = normal * (hit.contact.depth - skin_at(flight.position) / 2);
  const Vec3 on_chord = flight.position + path * hit.contact.share + settle;
  const Vec3 on_arc = flight.position + path * (t / flight.left) +
                      flight.acceleration * (t * (t - flight.left) / 2) + settle;
  // Only the chord is known to be clear. In a corner, the arc may lie beyond another surface.
  const bool is_model = colliders[hit.collider].shell != nullptr;
  // A model has no inside to be pushed out of, so the time must be the one that goes with the
  // place.
  const double chord_time = is_model ? hit.contact.share * flight.left : t;
  const auto blocks = [&](const Collider& other) {
    const Vec2 shares =
        1.0 - Vec2(share_left(flight.time + chord_time, step), share_left(flight.time + t, step));
    return (other.shell || &other != &colliders[hit.collider]) &&
           sweep(other, into(other, on_chord, flight.time + chord_time, step),
                 into(other, on_arc, flight.time + t, step), shares,
                 skin_at(on_chord) / (other.shell ? 2 : 1), 0);
  };
  const bool is_blocked = std::ranges::any_of(colliders, blocks);
  flight.position = is_blocked ? on_chord : on_arc;
  t = is_blocked ? chord_time : t;
  flight.velocity += flight.acceleration * t;
  flight.time += t;
  flight.left -= t;
}

/// Reflects the flight, or lets it rest and slide if the bounce would be over within two ticks.
/// `leaning` is the part of its speed into the surface that is no blow. Returns whether it rests.
bool rebound(Flight& flight, const Hit& hit, double leaning, double bounce, const Collision& spec,
             double tick_length) {
  const Vec3& normal = hit.contact.normal;
  const Vec3 relative = flight.velocity - hit.surface_velocity;
  const double inward = -glm::dot(relative, normal);
  const double pressing = std::max(-glm::dot(flight.acceleration, normal), 0.0);
  const bool rests = bounce * (inward - leaning) <= pressing * tick_length;
  const double outward = rests ? 0 : bounce * inward;

  const double friction = *spec.friction;
  Vec3 along =
      slowed(relative + normal * inward, friction * std::max(inward - leaning + outward, 0.0));
  if (spec.dampen > 0) {
    const bool slides = rests && inward - leaning <= 2 * pressing * tick_length;
    along *= slides && spec.dampen < 1
                 ? portable::pow(1 - spec.dampen, kHitsASecond * flight.left * spec.pace)
                 : 1 - spec.dampen;
  }
  flight.velocity = hit.surface_velocity + along + normal * outward;
  if (rests && flight.left > 0) {
    const Vec3 free = along + (flight.acceleration + normal * pressing) * flight.left;
    flight.acceleration = (slowed(free, friction * pressing * flight.left) - along) / flight.left;
  }
  flight.end =
      flight.position + (flight.velocity + flight.acceleration * (flight.left / 2)) * flight.left;
  return rests;
}

void set_motion(Batch& batch, size_t i, const Vec3& velocity) {
  (batch.pool.motion.empty() ? batch.velocity[i] : batch.pool.motion[batch.first + i]) = velocity;
}

/// How far the part of a model that is next to a point moves, in the model's frame.
Vec3 flex_beside(const Collider& model, const Vec3& point) {
  Foot nearest{.distance = HUGE_VAL};
  const double reach = model.margin + model.shell->travel() + 64 * skin_at(point);
  model.shell->for_each_in(point - reach, point + reach, [&](uint32_t triangle) {
    const Foot foot = model.shell->foot(triangle, point);
    nearest = foot.distance < nearest.distance ? foot : nearest;
  });
  // It is held at its distance, which a turning surface would otherwise change.
  const double stray = nearest.distance < HUGE_VAL ? nearest.distance - model.margin : 0;
  return nearest.after - nearest.before - nearest.normal * (stray - skin_at(point) / 2);
}

void follow_surface(const Collider& collider, Batch& batch, size_t i) {
  const Vec3 from = batch.old_position[i];
  const bool flexes = collider.shell && collider.shell->travel() > 0;
  const auto carry = [&](const Stance& before, const Stance& after, const Vec3& point) {
    const Collider part{collider.type, before, after, {}, collider.margin};
    const Vec3 held = before.into.point(point);
    return after.frame.point(
        held + (flexes ? flex_beside(collider, held) : part.growth_at(held, before.half)));
  };
  const auto [first, last] =
      collider.across_jump.value_or(std::pair(collider.before, collider.after));
  // It goes along with a jump, but gets its speed from the rest of the step.
  const Vec3 start = collider.across_jump ? carry(first, collider.before, from) : from;
  const Vec3 end = collider.moves || collider.grows || flexes
                       ? carry(collider.before, collider.after, start)
                       : start;
  batch.position[i] = collider.across_jump ? carry(first, last, from) : end;
  set_motion(batch, i, (end - start) / static_cast<double>(batch.dt[i]));
  if (!batch.pool.heading.empty()) {
    glm::vec3& heading = batch.pool.heading[batch.first + i];
    heading = last.frame.rotation * (first.into.rotation * Vec3(heading));
  }
}

/// With `response: die` or `stick`.
void end_flight(Response response, const Flight& flight, const Hit& hit, Batch& batch, size_t i) {
  if (response == Response::die) {
    set_motion(batch, i, flight.velocity);
    batch.kill(i, flight.time, flight.position);
    return;
  }
  batch.pool.stuck_to[batch.first + i] = static_cast<uint16_t>(hit.collider + 1);
  batch.position[i] = flight.position + hit.surface_velocity * flight.left;
  set_motion(batch, i, hit.surface_velocity);
  if (!batch.pool.heading.empty() && is_moving(flight.velocity)) {
    batch.pool.heading[batch.first + i] = flight.velocity;
  }
}

void collide_one(const Program& program, const std::vector<Collider>& colliders, const Step& step,
                 Batch& batch, size_t i, std::vector<Impact>& impacts) {
  const Collision& spec = *program.spec->collision;
  const double dt = batch.dt[i];
  const Vec3 change = Vec3(batch.velocity[i]) - Vec3(batch.old_velocity[i]);
  Flight flight{batch.start[i],        dt,          batch.old_position[i],
                batch.old_velocity[i], change / dt, batch.position[i]};
  std::optional<Gearing> gearing;
  if (program.kinematic) {
    gearing.emplace(batch, i, largest(program.spec->speed_over_life)).apply(flight);
  }
  const Flight free = flight;
  Vec3 normal(0);
  Vec3 held_back(0);
  int contacts = 0;
  for (; contacts < kMostContacts && flight.left > 0; ++contacts) {
    const std::optional<Hit> hit = first_hit(colliders, flight, step);
    if (!hit) {
      break;
    }
    reach(flight, *hit, colliders, step);
    if (spec.response != Response::bounce) {
      impacts.push_back({i, contacts, flight.time, flight.position, flight.velocity});
      end_flight(spec.response, flight, *hit, batch, i);
      return;
    }
    normal = hit->contact.normal;
    const double inward = glm::dot(hit->surface_velocity - flight.velocity, normal);
    const double leaning = gearing ? std::min(gearing->leaning(normal), std::max(inward, 0.0)) : 0;
    const double steady = hit->contact.share == 0 ? leaning : 0;
    if (rebound(flight, *hit, steady, draw(spec.bounce, batch.key[i], "bounce"), spec,
                step.tick_length)) {
      held_back += normal * leaning;
      const Vec3 leaving = flight.velocity + flight.acceleration * flight.left;
      batch.sliding[i] = static_cast<float>(glm::distance(leaving, hit->surface_velocity));
    }
    // A chord's speed has the rounding of the positions.
    const double noise = gearing ? skin_at(flight.position) / dt : 1e-6;
    if (inward - steady > 2 * glm::length(free.acceleration) * step.tick_length + noise) {
      impacts.push_back({i, contacts, flight.time, flight.position, flight.velocity});
      batch.death[i] -= spec.life_loss * batch.life[i];
      if (spec.life_loss > 0 && batch.death[i] < flight.time + flight.left) {
        end_flight(Response::die, flight, *hit, batch, i);
        return;
      }
    }
  }
  if (contacts == 0) {
    return;
  }
  const bool cornered = contacts == kMostContacts;
  const Vec3 leaving = flight.velocity + flight.acceleration * (cornered ? 0 : flight.left);
  batch.position[i] = cornered ? flight.position : flight.end;
  if (!gearing) {
    batch.velocity[i] = leaving;
    return;
  }
  // Only the difference from the free flight is stored, so what the surface left alone stays exact.
  const Vec3 push = leaving - (free.velocity + free.acceleration * dt);
  const Vec3 motion = Vec3(batch.pool.motion[batch.first + i]) + push;
  set_motion(batch, i, motion + normal * glm::dot(leaving - motion, normal));
  batch.velocity[i] = gearing->changed(batch.velocity[i], push - held_back);
}

}  // namespace

void collide(const Program& program, const std::vector<Collider>& colliders, const Step& step,
             Batch& batch, std::vector<Impact>& impacts) {
  std::vector<Collider> own = program.scaled_by_birth ? colliders : std::vector<Collider>();
  for (size_t i = 0; i < batch.count; ++i) {
    if (batch.dt[i] <= 0) {
      continue;
    }
    for (Collider& collider : own) {
      collider.margin = program.spec->liquid
                            ? 0
                            : program.spec->collision->radius * batch.pool.scale[batch.first + i];
    }
    const std::vector<Collider>& met = own.empty() ? colliders : own;
    if (batch.pool.is_stuck(batch.first + i)) {
      follow_surface(met[batch.pool.stuck_to[batch.first + i] - 1], batch, i);
    } else {
      collide_one(program, met, step, batch, i, impacts);
    }
  }
}

}  // namespace pfx
