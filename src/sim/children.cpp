#include "sim/children.hpp"

#include <fmt/core.h>

#include "sim/appearance.hpp"
#include "sim/draw.hpp"

namespace pfx {
namespace {

class TriggerFinder {
 public:
  TriggerFinder(const Program& program, const Batch& batch, const ChildLink& link,
                std::vector<Trigger>& triggers)
      : program_(program), batch_(batch), link_(link), triggers_(triggers) {}

  /// `number` tells a particle's events of one kind apart.
  void add(size_t i, uint64_t number, double time, const glm::vec3& position,
           const glm::vec3& velocity) {
    const SubEmitter& sub = *link_.spec;
    const uint64_t key = subkey(subkey(link_.stream, batch_.key[i]), number);
    if (uniform(key, "probability") >= sub.probability) {
      return;
    }
    const Transform to_world = program_.to_world(time);
    const glm::vec3 tint = sub.inherit_color
                               ? glm::vec3(color_of(program_, batch_.pool, batch_.first + i, time))
                               : glm::vec3(1);
    Vec3 motion = to_world.vector(velocity);
    if (sub.inherit_velocity != 0 && program_.spec->space == Space::local) {
      motion += program_.moving_space(time).velocity(position);
    }
    triggers_.push_back(
        {&link_, key, time, to_world.point(position), motion * sub.inherit_velocity, tint});
  }

  /// Events at ages 0, 1 / rate, 2 / rate ... while the particle lives.
  void along_path(size_t i, const Step& step, bool newborn, const Limits& limits) {
    const double rate = link_.spec->rate;
    const double birth = batch_.birth[i];
    const double until = std::min(step.to + kInstant, batch_.death[i] - kInstant);
    const double first =
        newborn && birth >= step.from ? 0 : std::floor((step.from + kInstant - birth) * rate) + 1;
    const double last = std::floor((until - birth) * rate);
    limit_children(program_, static_cast<double>(triggers_.size()) + last - first, limits);
    for (int64_t j = 0; static_cast<double>(j) <= last - first; ++j) {
      const double number = first + static_cast<double>(j);
      const double time = birth + number / rate;
      add(i, static_cast<uint64_t>(number), time, batch_.position_at(i, time),
          batch_.pool.true_velocity(batch_.first + i));
    }
  }

  void spray(size_t i, const Step& step, const Limits& limits) {
    const auto tick = static_cast<uint64_t>(step.tick);
    const double count = std::floor(link_.spec->rate * batch_.dt[i] * batch_.churn[i] +
                                    uniform(subkey(link_.stream + batch_.key[i], tick), "spray"));
    limit_children(program_, static_cast<double>(triggers_.size()) + count, limits);
    for (uint64_t j = 0; static_cast<double>(j) < count; ++j) {
      add(i, subkey(tick, j), step.to, batch_.position[i],
          batch_.pool.true_velocity(batch_.first + i));
    }
  }

 private:
  const Program& program_;
  const Batch& batch_;
  const ChildLink& link_;
  std::vector<Trigger>& triggers_;
};

}  // namespace

void limit_children(const Program& parent, double count, const Limits& limits) {
  if (count > limits.particles) {
    enforce(limits, &Limits::particles, count,
            fmt::format("'sub_emitters' in emitter '{}'", parent.instance->name),
            parent.spec->origin.of("sub_emitters"));
  }
}

void find_triggers(const Program& program, const Step& step, const Batch& batch, bool newborn,
                   const std::vector<Impact>& impacts, const Limits& limits,
                   std::vector<Trigger>& triggers) {
  for (const ChildLink& link : program.children) {
    TriggerFinder finder(program, batch, link, triggers);
    const Event event = link.spec->event;
    if (event == Event::collision) {
      for (const Impact& impact : impacts) {
        finder.add(impact.particle, subkey(static_cast<uint64_t>(step.tick), impact.number),
                   impact.time, impact.position, impact.velocity);
      }
    }
    for (size_t i = 0; i < batch.count; ++i) {
      if (!batch.began_alive[i] && !(newborn && batch.is_first_step(i))) {
        continue;
      }
      if (event == Event::birth && newborn) {
        finder.add(i, 0, batch.start[i], batch.old_position[i], batch.launch_velocity(i));
      } else if (event == Event::death && batch.death[i] <= step.to + kInstant) {
        finder.add(i, 0, batch.death[i], batch.position[i],
                   batch.pool.true_velocity(batch.first + i));
      } else if (event == Event::path) {
        finder.along_path(i, step, newborn, limits);
      } else if (event == Event::spray && !newborn) {
        finder.spray(i, step, limits);
      }
    }
    limit_children(program, static_cast<double>(triggers.size()), limits);
  }
}

}  // namespace pfx
