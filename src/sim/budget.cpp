#include "sim/budget.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scene/track.hpp"
#include "sim/ribbons/joined.hpp"

namespace pfx {
namespace {

/// A total, and the field that adds the most to it.
struct Tally {
  double total = 0;
  double most = -1;
  std::string cause;
  Location where;

  void add(double amount, const Program& program, const char* field) {
    total += amount;
    if (!(amount <= most)) {
      most = amount;
      cause = fmt::format("'{}' in emitter '{}'", field, program.instance->name);
      where = program.spec->origin.of(field);
    }
  }
};

double mean_life(const Emitter& emitter) {
  double longest = 0;
  for (const auto& key : emitter.life.keys) {
    longest = std::max(longest, (key.value.min + key.value.max) / 2);
  }
  return longest;
}

double end_of(const Program& program) {
  double end = std::max(end_of_ribbon(program), 0.0);
  for (const Schedule& source : program.schedules) {
    end = std::max(end, source.last_time() + program.reach);
  }
  return end;
}

void check_ticks(const Programs& programs, const SimSettings& settings, double end) {
  Tally ticks;
  for (const Program& program : programs.all) {
    if (!settings.end && end_of(program) == kNever) {
      const bool is_beam = program.spec->has_trail(TrailType::beam);
      throw Error(Failure::input,
                  fmt::format("'duration: auto' needs an effect that ends, but {} '{}' {} "
                              "for ever; give it a 'duration'",
                              is_beam ? "beam" : "emitter", program.instance->name,
                              is_beam ? "is on" : "emits"),
                  program.spec->origin.where);
    }
    for (const Schedule& source : program.schedules) {
      const double span = (settings.end ? end : end_of(program)) - source.begin;
      ticks.add(span, program,
                program.reach <= std::abs(source.start) ? "start"
                : program.linger() > program.reach / 2  ? "trail"
                                                        : "life");
    }
  }
  enforce(settings.limits, &Limits::ticks, (end - programs.begin) * programs.tick_rate, ticks.cause,
          ticks.where);
}

struct Estimate {
  Tally births;
  Tally alive;
};

Estimate estimate(const Programs& programs, const SimSettings& settings) {
  const double end = settings.end.value_or(latest_end(programs));
  check_ticks(programs, settings, end);

  Tally births;
  Tally alive;
  std::vector<double> born(programs.all.size());
  const double span = end - programs.begin + 1 / programs.tick_rate;
  for (const size_t index : programs.order) {
    const Program& program = programs.all[index];
    const double life = mean_life(*program.spec);
    const double stay = life + program.linger();
    const double cap = program.spec->max_particles ? *program.spec->max_particles : kNever;
    for (const Schedule& source : program.schedules) {
      const auto events = static_cast<double>(source.first_from(end + 2 * kInstant) -
                                              source.first_from(source.begin));
      const auto within = [&](double seconds) {
        return source.count * std::clamp(source.peak_rate() * seconds, 0.0, std::max(events, 0.0));
      };
      const double count = source.count * std::max(events, 0.0);
      births.add(count, program, source.field);
      // One tick's births are listed before the cap drops any.
      const double at_once =
          std::max<double>(within(1 / programs.tick_rate), count > 0 ? source.count : 0);
      alive.add(
          std::max(std::min(std::max(within(stay), at_once), cap) * program.weight(), at_once),
          program, source.field);
      born[index] += count;
    }
    const double parents = std::min(born[index], cap * (1 + span / std::max(life, kInstant)));
    for (const ChildLink& link : program.children) {
      const SubEmitter& sub = *link.spec;
      const Program& child = programs.all[link.emitter];
      const double each = sub.event == Event::path ? std::ceil(sub.rate * std::min(life, span))
                          : sub.event == Event::collision || sub.event == Event::spray ? 0
                          : sub.event == Event::death && life > span                   ? 0
                                                                                       : 1;
      const double count = parents * each * sub.count * sub.probability;
      const double share = std::min((mean_life(*child.spec) + child.linger()) / span, 1.0);
      births.add(count, program, "sub_emitters");
      alive.add(child.spec->max_particles ? 0 : count * share * child.weight(), program,
                "sub_emitters");
      born[link.emitter] += count;
    }
  }
  return {births, alive};
}

}  // namespace

double latest_end(const Programs& programs) {
  double end = 0;
  for (const Program& program : programs.all) {
    end = std::max(end, end_of(program));
  }
  return end;
}

double particles_at_once(const Programs& programs, const SimSettings& settings) {
  return estimate(programs, settings).alive.total;
}

void check_budget(const Programs& programs, const SimSettings& settings) {
  const auto [births, alive] = estimate(programs, settings);
  enforce(settings.limits, &Limits::particles, alive.total, alive.cause, alive.where);
  enforce(settings.limits, &Limits::births, births.total, births.cause, births.where);
}

}  // namespace pfx
