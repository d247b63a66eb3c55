#include "sim/ribbons/spine.hpp"

#include <glm/geometric.hpp>

#include "sim/stylist.hpp"

namespace pfx {
namespace {

using SpinePoints = std::vector<SpinePoint>;

/// A smooth ribbon turns by about this much at each point, in radians.
constexpr float kSmoothTurn = 0.05F;
constexpr float kMostPieces = 32;
/// Even a pointed end has several, as each picks the copy of the texture that suits its width.
constexpr int kEndPoints = 8;
/// The points of a shaped end lie this far apart in `along`, which tells them apart in the next
/// frame.
constexpr float kEndStep = 1e-5F;
/// Curves over the length are followed in at least this many steps, where the points are few.
constexpr double kFewestSteps = 32;

SpinePoint between(const SpinePoint& a, const SpinePoint& b, double share) {
  const auto t = static_cast<float>(share);
  return {glm::mix(a.position, b.position, t),   glm::mix(a.along, b.along, share),
          glm::mix(a.width, b.width, t),         glm::mix(a.color, b.color, t),
          glm::mix(a.intensity, b.intensity, t), glm::mix(a.life, b.life, t),
          glm::mix(a.side, b.side, t),           glm::mix(a.velocity, b.velocity, t)};
}

glm::vec3 heading_between(const SpinePoint& a, const SpinePoint& b) {
  return unit_or(b.position - a.position, Vec3(0));
}

/// At each point, the tangent of the circle through it and its neighbours.
std::vector<glm::vec3> tangents_of(const SpinePoints& points) {
  const size_t last = points.size() - 1;
  std::vector<glm::vec3> tangents(points.size(), heading_between(points[0], points[1]));
  for (size_t i = 1; i < last; ++i) {
    tangents[i] = unit_or(heading_between(points[i - 1], points[i]) *
                                  glm::distance(points[i].position, points[i + 1].position) +
                              heading_between(points[i], points[i + 1]) *
                                  glm::distance(points[i].position, points[i - 1].position),
                          Vec3(0));
  }
  if (last > 1) {
    tangents[0] = -glm::reflect(tangents[1], heading_between(points[0], points[1]));
    tangents[last] =
        -glm::reflect(tangents[last - 1], heading_between(points[last - 1], points[last]));
  }
  return tangents;
}

/// Hermite curves, which for points on a circle stay on it.
SpinePoints smoothed(SpinePoints points) {
  // Of points in one place, the last has the length that the next segment starts from.
  const auto is_twin = [](const SpinePoint& a, const SpinePoint& b) {
    return glm::distance(a.position, b.position) <= 1e-6F * glm::length(a.position);
  };
  points.erase(points.begin(), std::unique(points.rbegin(), points.rend(), is_twin).base());
  if (points.size() < 3) {
    return points;
  }
  const std::vector<glm::vec3> tangents = tangents_of(points);
  SpinePoints curve{points.front()};
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    const glm::vec3 chord = points[i + 1].position - points[i].position;
    const glm::vec3 heading = heading_between(points[i], points[i + 1]);
    const float turn =
        glm::distance(tangents[i], heading) + glm::distance(tangents[i + 1], heading);
    const float pace = glm::length(chord) / std::max(1 - turn * turn / 16, 0.5F);
    const auto pieces = static_cast<int>(std::min(1 + turn / kSmoothTurn, kMostPieces));
    for (int piece = 1; piece < pieces; ++piece) {
      const float s = static_cast<float>(piece) / static_cast<float>(pieces);
      curve.push_back(between(points[i], points[i + 1], s));
      curve.back().position = points[i].position + chord * (s * s * (3 - 2 * s)) +
                              (tangents[i] * (1 - s) - tangents[i + 1] * s) * (pace * s * (1 - s));
    }
    curve.push_back(points[i + 1]);
  }
  return curve;
}

void cut_at(SpinePoints& points, double length) {
  const auto past = std::ranges::upper_bound(points, length, {}, &SpinePoint::along);
  if (past == points.begin()) {
    points.clear();
  } else if (past != points.end()) {
    const SpinePoint& before = *std::prev(past);
    *past = between(before, *past, (length - before.along) / (past->along - before.along));
    points.erase(std::next(past), points.end());
  }
}

void measure_by_distance(SpinePoints& points) {
  points.front().along = 0;
  for (size_t i = 1; i < points.size(); ++i) {
    points[i].along =
        points[i - 1].along + glm::distance(points[i].position + points[i].side,
                                            points[i - 1].position + points[i - 1].side);
  }
  const double whole = std::max(points.back().along, 1e-30);
  std::ranges::for_each(points, [&](SpinePoint& point) { point.along /= whole; });
}

SpinePoints subdivided(const SpinePoints& points, double shown) {
  SpinePoints fine{points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const double pieces = std::ceil((points[i].along - points[i - 1].along) / shown * kFewestSteps);
    for (int piece = 1; piece < std::min(pieces, kFewestSteps); ++piece) {
      fine.push_back(between(points[i - 1], points[i], piece / pieces));
    }
    fine.push_back(points[i]);
  }
  return fine;
}

void apply_curves(const Trail& trail, const Spine& spine, SpinePoint& point) {
  const double along = std::min(point.along / spine.shown, 1.0);
  double width = trail.width * draw(trail.width_over_length, along, spine.key, "width_over_length");
  width = std::max(width, 0.0) * (spine.is_tapered ? 1 - along : 1);
  const Color color = draw(trail.color_over_length, along, spine.key, "color_over_length");
  point.width *= static_cast<float>(width);
  point.color *= glm::vec4(glm::clamp(color, 0.0, 1.0));
  if (trail.type == TrailType::sweep) {
    point.position += point.side * static_cast<float>(1 - width);
    point.side *= width;
  }
  if (trail.dissolve) {  // from here on, `life` is the amount
    const double amount =
        draw(trail.dissolve->amount_over_life, point.life, spine.key, "amount_over_life") +
        sample(trail.dissolve->amount_over_length, along);
    point.life = static_cast<float>(std::clamp(amount, 0.0, 1.0));
  }
}

/// Adds an end after the last point. `way` is the sign of the lengths beyond it.
void add_end(RibbonEnds shape, float way, SpinePoints& points) {
  const SpinePoint last = points.back();
  const auto inner = std::find_if(points.rbegin(), points.rend(), [&](const SpinePoint& point) {
    return glm::distance(point.position, last.position) > 1e-3F * last.width;
  });
  const glm::vec3 outward =
      inner != points.rend() ? heading_between(*inner, last) : glm::vec3(way, 0, 0);
  for (int i = 1; i <= kEndPoints && last.width > 0; ++i) {
    const float share = static_cast<float>(i) / kEndPoints;
    const auto [sin, cos] = portable::sin_cos_turns(share / 4);
    const bool is_round = shape == RibbonEnds::round;
    SpinePoint& point = points.emplace_back(last);
    point.position += outward * (last.width * (is_round ? sin / 2 : share));
    point.width *= is_round ? std::max(cos, 0.0F) : 1 - share;
    point.along += way * kEndStep * static_cast<float>(i);
  }
}

/// Mitred, as a ribbon that faces the camera is.
void lay_in_plane(const glm::vec3& normal, SpinePoints& points) {
  std::vector<glm::vec3> sides(points.size(), glm::vec3(0));
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    sides[i] = unit_or(glm::cross(normal, points[i + 1].position - points[i].position), Vec3(0));
  }
  glm::vec3 before(0);
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::vec3 after = sides[i] != glm::vec3(0) ? sides[i] : before;
    const glm::vec3 mitre = unit_or(before + after, after);
    points[i].side = mitre * (points[i].width / 2 / std::max(glm::dot(mitre, after), 0.5F));
    before = after;
  }
}

/// A ribbon that outlasts a loop slides by whole tiles in it.
glm::vec2 scroll_of(const Program& program, double seconds) {
  const Trail& trail = *program.spec->trail;
  const double period = trail.type == TrailType::path ? 0 : program.world->cycle();
  const auto slid = [&](double rate) {
    return std::copysign(fit_to_period(std::abs(rate), period), rate) * seconds + kInstant;
  };
  return glm::fract(Vec2(slid(trail.scroll.x), slid(trail.scroll.y))) - kInstant;
}

}  // namespace

void add_spine(const Program& program, Spine spine, Particles& out) {
  const Trail& trail = *program.spec->trail;
  SpinePoints& points = spine.points;
  const auto is_finite = [](const SpinePoint& p) {
    return std::isfinite(p.position.x + p.position.y + p.position.z + p.width +
                         glm::length(p.side));
  };
  if (!std::ranges::all_of(points, is_finite) || !(spine.shown > 0)) {
    return;
  }
  if (trail.smooth) {
    points = smoothed(std::move(points));
  }
  cut_at(points, spine.shown);
  if (points.size() < 2) {
    return;
  }
  if (trail.by_distance) {
    measure_by_distance(points);
  }
  if (trail.by_distance || trail.type != TrailType::path) {
    points = subdivided(points, spine.shown);
  }
  std::ranges::for_each(points, [&](SpinePoint& point) { apply_curves(trail, spine, point); });
  for (const float way : {1.0F, -1.0F}) {
    if (trail.ends != RibbonEnds::flat) {
      add_end(trail.ends, way, points);
      std::ranges::reverse(points);
    }
  }
  if (trail.billboard == RibbonFacing::plane) {
    lay_in_plane(spine.plane[2], points);
  }
  if (!std::ranges::all_of(points, is_finite)) {
    return;
  }

  const bool shifts = trail.dissolve && trail.dissolve->texture.name.starts_with("builtin:");
  out.ribbons.push_back(
      {spine.id, static_cast<uint32_t>(out.trail_points.size()),
       static_cast<uint32_t>(points.size()), scroll_of(program, spine.seconds),
       shifts ? glm::vec2(uniform(spine.key, "dissolve u"), uniform(spine.key, "dissolve v"))
              : glm::vec2(0)});
  for (const SpinePoint& point : points) {
    out.trail_points.push_back({point.position, point.width, point.color, point.intensity,
                                static_cast<float>(point.along)});
    if (!trail.faces_camera()) {
      out.trail_sides.push_back(point.side);
    }
    if (trail.type == TrailType::chain) {
      out.trail_velocities.push_back(point.velocity);
    }
    if (trail.dissolve) {
      out.trail_dissolve.push_back(point.life);
    }
  }
}

std::vector<Spell> spells_within(const World& world, const Instance<Emitter>& emitter, double from,
                                 double to) {
  constexpr size_t kMostSpells = 64;
  const double period = world.period();
  const std::optional<double>& duration = emitter.spec->duration;
  double began = world.scopes()[emitter.scope].start + emitter.spec->start;
  if (!duration && (period > 0 || world.scene().prewarm.automatic)) {
    return {{from, to, began}};
  }
  began += period > 0 ? std::floor((to + kInstant - began) / period) * period : 0;
  const double length = std::min(duration.value_or(kNever), period > 0 ? period : kNever);
  std::vector<Spell> spells;
  for (; began <= to + kInstant && began + length > from + kInstant && spells.size() < kMostSpells;
       began -= period > 0 ? period : kNever) {
    spells.push_back({std::clamp(began, from, to), std::min(began + length, to), began});
  }
  return spells;
}

SpinePoint own_look(const Program& program, double time, double life) {
  const Emitter& spec = *program.spec;
  const uint64_t key = program.instance->stream;
  const double t = program.local_time(time);
  Color color =
      draw(spec.color, t, key, "color") * draw(spec.color_over_life, life, key, "color_over_life");
  if (!always(spec.hue, 0)) {
    color = turn_hue(color, draw(spec.hue, t, key, "hue") *
                                draw(spec.hue_over_life, life, key, "hue_over_life"));
  }
  color *= sample(spec.tint, t);
  color.a *= draw(spec.alpha_over_life, life, key, "alpha_over_life");
  const double intensity = draw(spec.intensity, t, key, "intensity") *
                           draw(spec.intensity_over_life, life, key, "intensity_over_life");
  return {.color = glm::clamp(color, 0.0, 1.0),
          .intensity = static_cast<float>(std::max(intensity, 0.0)),
          .life = static_cast<float>(life)};
}

}  // namespace pfx
