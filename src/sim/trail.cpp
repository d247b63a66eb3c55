#include "sim/trail.hpp"

#include "sim/draw.hpp"

namespace pfx {
namespace {

constexpr double kMostSegments = 64;
/// The ring also holds the points on either side of the tail's end.
constexpr int kSparePoints = 3;

double spacing(const Program& program) {
  return program.spec->trail->duration / (program.path_points - kSparePoints);
}

/// The number of the last point recorded at or before an age.
int64_t point_before(double age, double step) {
  return static_cast<int64_t>(std::min(std::floor((age + kInstant) / step), 1e18));
}

}  // namespace

int trail_points_kept(const Trail& trail, double tick_rate) {
  return static_cast<int>(std::clamp(std::ceil(trail.duration * tick_rate), 4.0, kMostSegments)) +
         kSparePoints;
}

void record_paths(const Program& program, Batch& batch) {
  const double step = spacing(program);
  const int ring = program.path_points;
  for (size_t i = 0; i < batch.count; ++i) {
    if (batch.dt[i] <= 0) {
      continue;
    }
    // dt is a float, so one point past its end is written too; the next step corrects it.
    const double age = batch.start[i] - batch.birth[i];
    const int64_t last = point_before(age + batch.dt[i], step) + 1;
    for (int64_t n = std::max(point_before(age, step) + 1, last - ring + 1); n <= last; ++n) {
      const double time =
          std::min(batch.birth[i] + static_cast<double>(n) * step, batch.start[i] + batch.dt[i]);
      batch.pool.path[(batch.first + i) * ring + n % ring] = batch.position_at(i, time);
    }
  }
}

void add_ribbon(const Program& program, const Pool& pool, size_t i, double time,
                const Transform& to_world, const TrailPoint& head, Particles& out) {
  const Trail& trail = *program.spec->trail;
  const double step = spacing(program);
  const double age = time - pool.birth[i];
  const double head_age = std::min(time, pool.death[i]) - pool.birth[i];
  const double tail_age = std::max(age - trail.duration, 0.0);
  if (head_age - tail_age <= kInstant) {
    return;
  }
  const auto first = static_cast<uint32_t>(out.trail_points.size());
  bool finite = true;
  const auto add = [&](const glm::vec3& position, double at_age) {
    const double along = std::clamp((age - at_age) / (age - tail_age), 0.0, 1.0);
    const double width =
        trail.width * draw(trail.width_over_length, along, pool.key[i], "width_over_length");
    const Color color = draw(trail.color_over_length, along, pool.key[i], "color_over_length");
    const TrailPoint& point = out.trail_points.emplace_back(
        TrailPoint{to_world.point(position), head.width * static_cast<float>(std::max(width, 0.0)),
                   head.color * glm::vec4(glm::clamp(color, 0.0, 1.0)), head.intensity,
                   static_cast<float>(along)});
    finite &= std::isfinite(point.position.x + point.position.y + point.position.z + point.width);
  };

  glm::vec3 newer = pool.position[i];
  double newer_age = head_age;
  add(newer, newer_age);
  int64_t n = point_before(head_age - 2 * kInstant, step);
  for (int left = program.path_points; n >= 0 && left > 0; --n, --left) {
    const glm::vec3& older = pool.path[i * program.path_points + n % program.path_points];
    const double older_age = static_cast<double>(n) * step;
    if (older_age <= tail_age + kInstant) {
      const double share = (newer_age - tail_age) / (newer_age - older_age);
      add(glm::mix(newer, older, static_cast<float>(share)), tail_age);
      break;
    }
    add(older, older_age);
    newer = older;
    newer_age = older_age;
  }
  const uint32_t count = static_cast<uint32_t>(out.trail_points.size()) - first;
  if (finite && count >= 2) {
    out.ribbons.push_back({pool.id[i], first, count});
  } else {
    out.trail_points.resize(first);
  }
}

}  // namespace pfx
