#include "sim/births.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <queue>

#include "sim/crowds/solver.hpp"
#include "sim/draw.hpp"
#include "sim/ribbons/beam.hpp"

namespace pfx {
namespace {

/// Counts a capped pool at each instant of a step, so that a place is free from the very moment
/// of a death, whatever the tick rate.
class Occupancy {
 public:
  Occupancy(const Pool& pool, const Step& step) : until_(step.to + kInstant) {
    for (const double death : pool.death) {
      if (death > step.from + kInstant) {
        add(death);
      }
    }
  }

  size_t at(double time) {
    while (!deaths_.empty() && deaths_.top() <= time + kInstant) {
      deaths_.pop();
    }
    return lasting_ + deaths_.size();
  }

  void add(double death) {
    if (death > until_) {
      ++lasting_;
    } else {
      deaths_.push(death);
    }
  }

 private:
  double until_;
  size_t lasting_ = 0;
  std::priority_queue<double, std::vector<double>, std::greater<>> deaths_;
};

Vec3 aim(const Track<Direction>& track, double time) {
  if (track.first().degrees) {
    return on_circle(sample(track, time, [&](size_t i) { return *track.keys[i].value.degrees; }) /
                     360);
  }
  return unit_or(sample(track, time, [&](size_t i) { return track.keys[i].value.vector; }),
                 {0, 1, 0});
}

/// In the emitter's frame.
Vec3 launch_direction(const Emitter& spec, const Vec3& from_shape, uint64_t key, double time) {
  Vec3 direction = spec.direction ? aim(*spec.direction, time) : from_shape;
  if (spec.flat && direction.z != 0) {
    direction = unit_or({direction.x, direction.y, 0}, {0, 1, 0});
  }
  const double spread = sample(spec.spread, time);
  if (spec.vertical_spread && !spec.flat) {
    const Vec3 side = unit_or(glm::cross(Vec3(0, 1, 0), direction), {0, 0, 1});
    const Vec3 yaw = on_circle(spread / 360 * (2 * uniform(key, "spread") - 1));
    const Vec3 pitch = on_circle(sample(*spec.vertical_spread, time) / 360 *
                                 (2 * uniform(key, "spread turn") - 1));
    return (direction * yaw.x + side * yaw.y) * pitch.x + glm::cross(direction, side) * pitch.y;
  }
  if (spread > 0) {
    direction = rotation_from_y(direction) *
                within_cone(spread, spec.flat, uniform(key, "spread"), uniform(key, "spread turn"));
  }
  return direction;
}

/// The columns that only some emitters have.
void add_extras(const Program& program, const Birth& birth, const Transform& frame,
                const ShapePoint& point, const Vec3& heading, Pool& pool) {
  const Emitter& spec = *program.spec;
  if (program.kinematic) {
    pool.motion.push_back(pool.velocity.back());
  }
  if (program.tinted) {
    const glm::vec3 inherited = birth.trigger != nullptr ? birth.trigger->tint : glm::vec3(1);
    pool.tint.push_back(glm::vec4(point.color) * glm::vec4(inherited, 1));
  }
  if (spec.space == Space::world && program.world->moves_until(program.instance->node) > -kNever) {
    pool.scale.push_back(static_cast<float>(frame.scale));
  }
  if (const auto count = static_cast<int64_t>(spec.textures.size()); count > 1) {
    const auto turn = static_cast<size_t>((birth.place.index % count + count) % count);
    pool.texture.push_back(static_cast<uint16_t>(
        spec.textures_in_turn ? turn : draw_index(count, birth.key, "texture")));
  }
  if (spec.rotate_to_launch) {
    // A sprite that stands towards the camera measures it as the surroundings do.
    const bool is_standing =
        !spec.mesh && (spec.billboard == Billboard::camera || spec.billboard == Billboard::upright);
    const glm::dmat3 axes = spec.billboard == Billboard::plane ? frame.rotation
                            : is_standing                      ? program.world->surroundings()
                                                               : glm::dmat3(1);
    const Vec3 way = axes == glm::dmat3(1) ? heading : glm::transpose(axes) * heading;
    pool.launch.push_back(static_cast<float>(portable::atan2(way.y, way.x) * 180 / portable::kPi));
  }
  if (program.rolls) {
    pool.roll.push_back(0);
  }
  if (program.oriented) {
    pool.orientation.emplace_back(frame.rotation);
  }
  if (spec.billboard == Billboard::velocity) {
    pool.heading.push_back(pool.velocity.back());
  }
  if (spec.collision && spec.collision->response == Response::stick) {
    pool.stuck_to.push_back(0);
  }
  if (program.brakes) {
    pool.spin.emplace_back();
  }
  if (program.is_crowded) {
    pool.slack.push_back(kNewborn);
  }
  if (program.path_points > 0) {
    pool.path.insert(pool.path.end(), program.path_points, pool.position.back());
  }
}

struct Lifetime {
  double whole;
  double lived;  ///< when it dies
  double gone;   ///< when it appears
};

Lifetime lifetime_of(const Program& program, const Birth& birth) {
  if (program.spec->is_pool() && birth.trigger == nullptr) {
    constexpr double kAges = 1e12;
    return {kAges, kAges, 0};
  }
  const double t = program.birth_time(birth.time);
  const double life = std::max(draw(program.spec->life, t, birth.key, "life"), 0.0);
  const double age = draw(program.spec->start_age, t, birth.key, "start_age");
  const double share = draw(program.spec->life_share, t, birth.key, "life_share");
  const double lived = life * std::clamp(share, 0.0, 1.0);
  return {life, lived, std::max(std::min(age, lived - 0.001), 0.0)};
}

/// In the emitter's frame.
ShapePoint birthplace(const Program& program, const Birth& birth, const Transform& frame) {
  if (program.spec->is_pool() && birth.trigger == nullptr) {
    return {program.pool_sites[birth.place.index]};
  }
  if (program.beam == nullptr) {
    return program.shape.sample(birth.key, birth.place, program.birth_time(birth.time));
  }
  const ShapePoint point = on_beam(*program.world, *program.beam, birth.time,
                                   program.shape.coordinates(birth.key, birth.place).x, birth.key);
  const Transform from_world = inverse(frame);
  return {from_world.point(point.position) + program.spec->shape.offset,
          from_world.rotation * point.direction};
}

void spawn(const Program& program, const Birth& birth, const Lifetime& life, uint64_t id,
           Pool& pool) {
  const Emitter& spec = *program.spec;
  const int node = program.instance->node;
  const double t = program.birth_time(birth.time);
  const Transform frame = program.world->transform(node, birth.time);
  const ShapePoint point = birthplace(program, birth, frame);
  const Vec3 direction = launch_direction(spec, point.direction, birth.key, t);

  Vec3 own = direction * draw(*spec.speed, t, birth.key, "speed");
  if (spec.velocity) {
    own += draw(*spec.velocity, t, birth.key, "velocity");
  }
  Vec3 position = frame.vector(point.position);
  Vec3 velocity = frame.vector(own);
  position += birth.trigger != nullptr ? Vec3(birth.trigger->position) : frame.position;
  if (birth.trigger != nullptr) {
    velocity += birth.trigger->velocity;
  }
  if (spec.inherit_velocity != 0) {
    velocity += program.world->velocity(node, birth.time) * spec.inherit_velocity;
  }
  const Vec3 heading = velocity == Vec3(0) ? frame.rotation * direction : velocity;
  if (spec.space == Space::local) {
    const Transform from_world = inverse(frame);
    const bool is_own = birth.trigger == nullptr && spec.inherit_velocity == 0;
    position = is_own ? point.position : from_world.point(position);
    velocity = is_own ? own : from_world.vector(velocity);
  }
  velocity.z = program.two_dimensional ? 0 : velocity.z;

  pool.id.push_back(id);
  pool.key.push_back(birth.key);
  pool.birth.push_back(birth.time - life.gone);
  pool.death.push_back(pool.birth.back() + life.lived);
  pool.life.push_back(static_cast<float>(life.whole));
  pool.position.emplace_back(position);
  pool.velocity.emplace_back(velocity);
  add_extras(program, birth, frame, point, heading, pool);
}

}  // namespace

std::vector<Birth> collect_births(const Program& program, std::vector<int64_t>& cursors,
                                  const std::vector<Trigger>& triggers, double until) {
  std::vector<Birth> births;
  for (size_t s = 0; s < cursors.size(); ++s) {
    const Schedule& source = program.schedules[s];
    for (double time = 0; (time = source.time_of(cursors[s])) <= until + kInstant; ++cursors[s]) {
      const int64_t number = source.number_of(cursors[s]);
      const uint64_t event = subkey(source.stream, static_cast<uint64_t>(number));
      const int count = source.count_of(event);
      const int places = source.burst != nullptr ? count : source.places;
      for (int i = 0; i < count; ++i) {
        births.push_back({time, subkey(event, i), {number * source.count + i, places}});
      }
    }
  }
  for (const Trigger& trigger : triggers) {
    const int count = trigger.link->spec->count;
    for (int i = 0; i < count; ++i) {
      births.push_back({trigger.time, subkey(trigger.key, i), {i, count}, &trigger});
    }
  }
  if (const double chance = program.spec->probability; chance < 1) {
    std::erase_if(births,
                  [&](const Birth& birth) { return uniform(birth.key, "birth") >= chance; });
  }
  if (program.beam != nullptr) {
    std::erase_if(births, [&](const Birth& birth) {
      return !is_on(*program.world, *program.beam, birth.time);
    });
  }
  // Rounded, so that births at one instant keep the order of their sources in every period.
  const auto earlier = [](const Birth& a, const Birth& b) {
    return a.time < b.time &&
           std::floor(a.time / kInstant + 0.5) < std::floor(b.time / kInstant + 0.5);
  };
  if (!std::is_sorted(births.begin(), births.end(), earlier)) {
    std::stable_sort(births.begin(), births.end(), earlier);
  }
  return births;
}

double life_of(const Program& program, const Birth& birth) {
  const Lifetime life = lifetime_of(program, birth);
  return life.lived - life.gone;
}

void give_birth(const Program& program, const std::vector<Birth>& births, const Step& step,
                uint64_t& next_id, Pool& pool) {
  const std::optional<int>& cap = program.spec->max_particles;
  std::optional<Occupancy> occupancy;
  if (cap && !program.kept && !births.empty()) {
    occupancy.emplace(pool, step);
  }
  for (const Birth& birth : births) {
    const uint64_t id = next_id++;
    if ((program.kept && !program.kept->contains(birth.key)) ||
        program.left_out.contains(birth.key) ||
        (occupancy && occupancy->at(birth.time) >= static_cast<size_t>(*cap))) {
      continue;
    }
    spawn(program, birth, lifetime_of(program, birth), id, pool);
    if (occupancy) {
      occupancy->add(pool.death.back());
    }
  }
}

}  // namespace pfx
