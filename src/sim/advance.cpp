#include "sim/advance.hpp"

#include <glm/matrix.hpp>

#include "base/threads.hpp"
#include "sim/draw.hpp"
#include "sim/integrate.hpp"
#include "sim/ribbons/trail.hpp"
#include "sim/stylist.hpp"

namespace pfx {
namespace {

/// Particles a task, so that each takes a few tenths of a millisecond.
constexpr size_t kBallisticTask = 1024 * kBatchSize;
constexpr size_t kGeneralTask = 32 * kBatchSize;

}  // namespace

Advancer::Advancer(const Program& program, const Step& step, const SimSettings& settings)
    : program_(program),
      step_(step),
      settings_(settings),
      colliders_(pose_colliders(program, step)) {
  const double time = step.middle();
  const Transform from_world = inverse(program.to_world(time));
  const int node = program.instance->node;
  const double scale = program.scaled_by_birth ? 1 : program.world->transform(node, time).scale;
  const Vec3 pull = sample(program.spec->gravity, program.local_time(time));
  gravity_ = from_world.vector(program.world->surroundings() * pull) * scale;
  gravity_.z = program.two_dimensional ? 0 : gravity_.z;
  for (const BoundForce& force : program.forces) {
    forces_.push_back(activate(force, *program.world, from_world, time,
                               program.scaled_by_birth && force.instance.node == node));
  }
}

void Advancer::run(Pool& pool, size_t first, bool newborn, std::vector<Trigger>& triggers) const {
  const bool uniform_step = program_.ballistic && !newborn;
  const size_t task_size = uniform_step ? kBallisticTask : kGeneralTask;
  const size_t tasks = (pool.count() - first + task_size - 1) / task_size;
  std::vector<std::vector<Trigger>> found(tasks);
  parallel_for(tasks, settings_.jobs, [&](size_t task) {
    const size_t begin = first + task * task_size;
    const size_t end = std::min(begin + task_size, pool.count());
    if (uniform_step) {
      integrate_uniform(&pool.position[begin], &pool.velocity[begin], end - begin, gravity_,
                        static_cast<float>(program_.spec->drag.first().min),
                        static_cast<float>(step_.to - step_.from));
      return;
    }
    for (size_t at = begin; at < end; at += kBatchSize) {
      Batch batch(pool, at, std::min(kBatchSize, end - at));
      fly(batch, newborn);
      std::vector<Impact> impacts;
      if (!colliders_.empty()) {
        collide(program_, colliders_, step_, batch, impacts);
      }
      land(batch, newborn, impacts, found[task]);
      // Each task may use its share of the limit, so that together they cannot exhaust memory.
      limit_children(program_, static_cast<double>(found[task].size() * tasks) / 2,
                     settings_.limits);
    }
  });
  for (const std::vector<Trigger>& some : found) {
    triggers.insert(triggers.end(), some.begin(), some.end());
  }
}

void Advancer::prepare(Batch& batch, bool newborn) const {
  const Emitter& spec = *program_.spec;
  for (size_t i = 0; i < batch.count; ++i) {
    const double start = newborn ? std::max(batch.birth[i], step_.from) : step_.from;
    const double span = std::min(step_.to, batch.death[i]) - start;
    const double dt = span > kInstant ? span : 0;
    batch.began_alive[i] = batch.death[i] > start + kInstant;
    batch.start[i] = start;
    batch.dt[i] = static_cast<float>(dt);
    batch.age[i] =
        static_cast<float>(start + dt / 2 - batch.birth[i]) / std::max(batch.life[i], 1e-30F);
  }
  std::copy_n(batch.position, batch.count, batch.old_position.begin());
  std::copy_n(batch.velocity, batch.count, batch.old_velocity.begin());
  std::fill_n(batch.acceleration.begin(), batch.count, gravity_);
  for (size_t i = 0; i < batch.count && program_.scaled_by_birth; ++i) {
    batch.acceleration[i] *= batch.pool.scale[batch.first + i];
  }
  batch.veer.assign(program_.kinematic && !colliders_.empty() ? batch.count : 0, glm::mat3(0));
  std::fill_n(batch.carried.begin(), batch.count, glm::vec3(0));
  std::fill_n(batch.sliding.begin(), batch.count, -1.0F);
  std::fill_n(batch.churn.begin(), batch.count, 0.0F);
  for (size_t i = 0; i < batch.count; ++i) {
    const double born = spec.drag.constant() ? 0 : program_.birth_time(batch.birth[i]);
    batch.drag[i] = static_cast<float>(std::max(draw(spec.drag, born, batch.key[i], "drag"), 0.0));
    batch.pace[i] = static_cast<float>(
        draw(spec.speed_over_life, batch.age[i], batch.key[i], "speed_over_life"));
    batch.midpoint[i] = batch.position[i] + batch.velocity[i] * (batch.pace[i] * batch.dt[i] / 2);
  }
}

/// Small turns are added up, since the twist of a large one about a tilted axis is not steady.
void Advancer::roll(Batch& batch) const {
  const glm::dmat3 now = program_.to_world(step_.to).rotation;
  const auto since = [&](double time) {
    return static_cast<float>(
        twist_about_z(now * glm::transpose(program_.to_world(time).rotation)));
  };
  const float whole_step = since(step_.from);
  for (size_t i = 0; i < batch.count; ++i) {
    const double start = std::min(batch.start[i], step_.to);
    batch.pool.roll[batch.first + i] += start == step_.from ? whole_step : since(start);
  }
}

void Advancer::note_headings(Batch& batch) const {
  const bool is_local = program_.spec->space == Space::local;
  const MovingFrame space = program_.moving_space(step_.from);
  const Transform from_world = inverse(space.now);
  Pool& pool = batch.pool;
  for (size_t i = batch.first; i < batch.first + batch.count; ++i) {
    glm::vec3 motion = pool.true_velocity(i);
    if (is_local) {
      motion += from_world.vector(space.velocity(pool.position[i]));
    }
    if (is_moving(motion) && !pool.is_stuck(i)) {
      pool.heading[i] = motion;
    }
  }
}

/// A particle at rest keeps only the spin with which it would roll along.
void Advancer::brake_spins(Batch& batch) const {
  const Emitter& spec = *program_.spec;
  const Stylist stylist(program_, batch.pool, step_.to);
  for (size_t i = 0; i < batch.count; ++i) {
    const size_t index = batch.first + i;
    SpinLoss& loss = batch.pool.spin[index];
    if (batch.sliding[i] >= 0 && loss.pace > 0) {
      const Moment moment = stylist.moment(index, step_.to);
      const double rim_speed = stylist.turning(moment) * stylist.size(index, moment).x / 2 + 1e-30;
      // A ball's rim slows 5/2 times as fast as friction slows its centre.
      const double slowing =
          2.5 * *spec.collision->friction * glm::length(batch.acceleration[i]) * batch.dt[i];
      loss.pace = std::min(loss.pace,
                           std::max(loss.pace - slowing / rim_speed, batch.sliding[i] / rim_speed));
    }
    if (loss.pace < 1) {
      loss.seconds += (1 - loss.pace) * batch.dt[i] *
                      draw(spec.spin_over_life, batch.age[i], batch.key[i], "spin_over_life");
    }
  }
}

void Advancer::fly(Batch& batch, bool newborn) const {
  const Emitter& spec = *program_.spec;
  prepare(batch, newborn);
  for (const ActiveForce& force : forces_) {
    accumulate(force, batch);
  }
  integrate(batch);
  for (const ActiveForce& force : forces_) {
    constrain(force, batch);
  }
  if (program_.two_dimensional && !forces_.empty()) {
    for (size_t i = 0; i < batch.count; ++i) {
      batch.position[i].z = batch.old_position[i].z;
      batch.velocity[i].z = 0;
      batch.carried[i].z = 0;
    }
  }
  if (program_.kinematic) {
    for (size_t i = 0; i < batch.count; ++i) {
      const double age =
          (batch.start[i] + batch.dt[i] - batch.birth[i]) / std::max(batch.life[i], 1e-30F);
      const double pace = draw(spec.speed_over_life, age, batch.key[i], "speed_over_life");
      batch.pool.motion[batch.first + i] =
          batch.velocity[i] * static_cast<float>(pace) + batch.carried[i];
    }
  }
}

void Advancer::land(Batch& batch, bool newborn, const std::vector<Impact>& impacts,
                    std::vector<Trigger>& triggers) const {
  const Emitter& spec = *program_.spec;
  if (program_.brakes) {
    brake_spins(batch);
  }
  if (program_.rolls) {
    roll(batch);
  }
  if (spec.billboard == Billboard::velocity) {
    note_headings(batch);
  }
  if (spec.has_trail(TrailType::path)) {
    record_paths(program_, batch);
  }
  find_triggers(program_, step_, batch, newborn, impacts, settings_.limits, triggers);
}

void run_head_start(const Program& program, const Step& step, const SimSettings& settings,
                    Pool& pool, size_t first) {
  constexpr double kMostSteps = 256;  // every tick that has a birth pays for them
  const double steps = std::min(std::ceil(program.head_start / step.tick_length), kMostSteps);
  for (int left = static_cast<int>(steps); left > 0 && first < pool.count(); --left) {
    const Step earlier{step.from - program.head_start * left / steps,
                       step.from - program.head_start * (left - 1) / steps, step.tick,
                       step.tick_length};
    std::vector<Trigger> unseen;
    Advancer(program, earlier, settings).run(pool, first, true, unseen);
  }
}

}  // namespace pfx
