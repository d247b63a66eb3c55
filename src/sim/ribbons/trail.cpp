#include "sim/ribbons/trail.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "sim/budget.hpp"
#include "sim/draw.hpp"

namespace pfx {
namespace {

/// A trail keeps at least a point for each tick, up to this many.
constexpr int kMostSegments = 8192;
/// It may be given fewer, if the scene has too many trails for that, but never fewer than this.
constexpr int kSureSegments = 64;
/// The ring also holds the points on either side of the tail's end.
constexpr int kSparePoints = 3;

/// Drawing passes over at most this many points in a row.
constexpr double kLongestStride = 8;
/// And only over those that are this near the line, as a share of the ribbon's width.
constexpr float kStraightEnough = 0.125F;

/// Returns how many segments the trail would have, but for `most`.
double set_segments(Program& program, double tick_rate, int most) {
  const double duration = program.spec->trail->duration;
  if (program.spec->trail->smooth) {  // only at the ticks is a particle on its curve
    const double wanted = std::ceil(std::min(largest(program.spec->life), duration) * tick_rate);
    program.path_points = static_cast<int>(std::min<double>(wanted, most)) + kSparePoints + 1;
    program.path_step = std::max(std::ceil(wanted / most), 1.0) / tick_rate;
    return wanted;
  }
  const double ticks = std::max(std::ceil(duration * tick_rate), 4.0);
  const double stride = std::ceil(ticks / kSureSegments);
  const double whole = stride > 1 ? stride * kSureSegments : ticks;
  // No trail is longer than its particle's life.
  const double span = stride > 1 ? std::min(largest(program.spec->life), duration) : duration;
  const double wanted = std::max(std::ceil(whole * (span / duration)), 4.0);
  const bool fits = wanted <= most;
  program.path_stride = fits && stride <= kLongestStride ? static_cast<int>(stride) : 1;
  program.path_points =
      (fits ? static_cast<int>(wanted) : most) + kSparePoints * program.path_stride;
  program.path_step = fits ? duration / whole : span / most;
  return wanted;
}

float distance_to_segment(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
  const float share = glm::dot(point - from, to - from) / (glm::dot(to - from, to - from) + 1e-30F);
  return glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0F, 1.0F)));
}

/// The number of the last point recorded at or before an age.
int64_t point_before(double age, double step) {
  return static_cast<int64_t>(std::min(std::floor((age + kInstant) / step), 1e18));
}

/// How long before a particle's birth its points are counted from. Point 0 is at the birth.
double lead_of(const Program& program, double birth) {
  const double step = program.path_step;
  return program.spec->trail->smooth
             ? std::max(birth - std::floor((birth + kInstant) / step) * step, 0.0)
             : 0;
}

}  // namespace

void fit_trails(Programs& programs, const SimSettings& settings, Diagnostics& notes) {
  const auto set_all = [&](int most, Diagnostics& said) {
    for (Program& program : programs.all) {
      const Emitter& spec = *program.spec;
      if (const double wanted =
              spec.has_trail(TrailType::path) ? set_segments(program, programs.tick_rate, most) : 0;
          wanted > most) {
        said.warning(
            spec.trail->origin.of("duration"),
            fmt::format("the trail of emitter '{}' keeps {} points of its path, not {:.0f}, "
                        "so tight turns may show corners; shorten it, or use fewer particles",
                        spec.name, most, wanted));
      }
    }
  };
  int most = kMostSegments;
  for (Diagnostics unsaid; most > kSureSegments; most /= 2) {
    set_all(most, unsaid);
    // Against the usual limit, so that --limit does not change a picture.
    if (particles_at_once(programs, settings) <= Limits().particles) {
      break;
    }
  }
  set_all(most, notes);
}

void record_paths(const Program& program, Batch& batch) {
  const double step = program.path_step;
  const int ring = program.path_points;
  for (size_t i = 0; i < batch.count; ++i) {
    if (batch.dt[i] <= 0) {
      continue;
    }
    if (batch.is_first_step(i)) {
      batch.pool.path[(batch.first + i) * ring] = batch.old_position[i];
    }
    // dt is a float, so one point past its end is written too; the next step corrects it.
    const double origin = batch.birth[i] - lead_of(program, batch.birth[i]);
    const double age = batch.start[i] - origin;
    const int64_t last = point_before(age + batch.dt[i], step) + 1;
    for (int64_t n = std::max(point_before(age, step) + 1, last - ring + 1); n <= last; ++n) {
      const double time =
          std::min(origin + static_cast<double>(n) * step, batch.start[i] + batch.dt[i]);
      batch.pool.path[(batch.first + i) * ring + n % ring] = batch.position_at(i, time);
    }
  }
}

void add_ribbon(const Program& program, const Pool& pool, size_t i, double time,
                const Transform& to_world, SpinePoint head, Particles& out) {
  const Trail& trail = *program.spec->trail;
  const double step = program.path_step;
  const double age = time - pool.birth[i];
  const double head_age = std::min(time, pool.death[i]) - pool.birth[i];
  const double tail_age = std::max(age - trail.duration, 0.0);
  if (head_age - tail_age <= kInstant) {
    return;
  }
  Spine spine{.id = pool.id[i], .key = pool.key[i], .seconds = age, .plane = out.orientation};
  const auto add = [&](const glm::vec3& position, double at_age) {
    head.position = to_world.point(position);
    head.along = std::max((age - at_age) / (age - tail_age), 0.0);
    spine.points.push_back(head);
  };

  glm::vec3 newer = pool.position[i];
  double newer_age = head_age;
  add(newer, newer_age);
  const auto kept = [&](int64_t n) -> const glm::vec3& {
    return pool.path[i * program.path_points + n % program.path_points];
  };
  const double lead = lead_of(program, pool.birth[i]);
  const double slack = kStraightEnough * head.width * trail.width / to_world.scale;
  const int stride = program.path_stride;
  const int64_t newest = point_before(lead + head_age - 2 * kInstant, step);
  for (int64_t n = newest; n >= 0 && n > newest - program.path_points; --n) {
    if (stride > 1 && (n == newest || (n + 1) % stride == 0)) {
      const int64_t end = n - n % stride;
      bool is_straight = true;
      for (int64_t between = n; between > end && is_straight; --between) {
        is_straight = distance_to_segment(kept(between), newer, kept(end)) <= slack;
      }
      n = is_straight ? end : n;
    }
    const glm::vec3& older = kept(n);
    const double older_age = std::max(static_cast<double>(n) * step - lead, 0.0);
    if (older_age <= tail_age + kInstant) {
      const double share = (newer_age - tail_age) / (newer_age - older_age);
      trail.smooth ? add(older, older_age)
                   : add(glm::mix(newer, older, static_cast<float>(share)), tail_age);
      break;
    }
    add(older, older_age);
    newer = older;
    newer_age = older_age;
  }
  add_spine(program, std::move(spine), out);
}

}  // namespace pfx
