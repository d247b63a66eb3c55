#include "sim/simulation.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scene/track.hpp"
#include "sim/advance.hpp"
#include "sim/appearance.hpp"
#include "sim/births.hpp"
#include "sim/budget.hpp"
#include "sim/ribbons/joined.hpp"

namespace pfx {
namespace {

/// Removing the dead moves every column, so it is done for several ticks at once.
constexpr int64_t kTicksPerSweep = 8;

}  // namespace

Simulation::Simulation(const World& world, const SimSettings& settings, Diagnostics& notes)
    : Simulation(world, settings, notes, false) {}

Simulation::Simulation(const World& world, SimSettings settings, Diagnostics& notes, bool is_feeder)
    : world_(&world), settings_(std::move(settings)), is_feeder_(is_feeder) {
  const auto programs = std::make_shared<Programs>(compile(world, settings_, notes));
  programs_ = programs;
  running_ = is_feeder ? find_feeders(world, *programs) : std::vector(programs->all.size(), true);
  if (!is_feeder) {
    gas_ = GasRuns(*programs, world, settings_, [&world](const SimSettings& feeding) -> Feeder {
      // It starts at its first use, which a volume with no emitter among its sources never makes.
      return [&world, feeding, feeder = std::shared_ptr<Simulation>()](double time) mutable {
        if (!feeder) {
          Diagnostics said_before;
          feeder = std::make_shared<Simulation>(Simulation(world, feeding, said_before, true));
        }
        return feeder->sample(time);
      };
    });
  }
  first_tick_ = static_cast<int64_t>(std::floor(programs->begin * programs->tick_rate)) - 1;
  if (world.cycle() > 0) {
    choose_loop_births(*programs);
  }
  restart();
}

void Simulation::restart() {
  tick_ = first_tick_;
  state_.assign(programs_->all.size(), {});
  for (size_t i = 0; i < state_.size(); ++i) {
    state_[i].active = running_[i];
    for (const Schedule& source : programs_->all[i].schedules) {
      state_[i].cursors.push_back(source.first_from(source.begin));
    }
  }
}

/// A sub-emitter's births are only known by running its ancestors, so every capped emitter gets a
/// run of one period with just those.
void Simulation::choose_loop_births(Programs& programs) {
  const LoopedSpan span = world_->looped().value_or(LoopedSpan{0, world_->period()});
  for (const size_t capped : programs.order) {
    Program& program = programs.all[capped];
    if (!program.spec->max_particles) {
      continue;
    }
    restart();
    for (auto index = programs.order.rbegin(); index != programs.order.rend(); ++index) {
      const std::vector<ChildLink>& links = programs.all[*index].children;
      state_[*index].active =
          *index == capped || std::any_of(links.begin(), links.end(),
                                          [&](auto& l) { return state_[l.emitter].active; });
    }
    Census census{capped, span};
    while (time_of(tick_) < span.end) {
      tick(&census);
      enforce(settings_.limits, &Limits::particles, 2.0 * static_cast<double>(census.births.size()),
              "'max_particles' in a loop", program.spec->origin.of("max_particles"));
    }
    auto kept = choose_births(census.births, world_->cycle(), *program.spec->max_particles);
    if (!world_->looped()) {
      program.kept = std::move(kept);
      continue;
    }
    for (const Candidate& birth : census.births) {
      if (!kept.contains(birth.key)) {
        program.left_out.insert(birth.key);
      }
    }
  }
  particle_steps_ = 0;
}

double Simulation::time_of(int64_t tick) const {
  return static_cast<double>(tick) / programs_->tick_rate;
}

void Simulation::run_step(State& state, double until, Census* census) const {
  const int64_t ticks = std::llround(world_->cycle() * programs_->tick_rate);
  const Step step{time_of(tick_), until, ticks > 0 ? (tick_ % ticks + ticks) % ticks : tick_,
                  1 / programs_->tick_rate};
  std::vector<std::vector<Trigger>> inboxes(state.size());
  // The budget cannot foresee every sub-emitter, so their births are checked as they come. The
  // pools still hold some of the dead, hence the allowance.
  double load = 0;
  for (size_t i = 0; i < state.size(); ++i) {
    load += 0.75 * static_cast<double>(state[i].pool.count()) * programs_->all[i].weight();
  }
  for (const size_t index : programs_->order) {
    const Program& program = programs_->all[index];
    EmitterState& emitter = state[index];
    if (!emitter.active) {
      continue;
    }
    const std::vector<Birth> births =
        collect_births(program, emitter.cursors, inboxes[index], until);
    if (census != nullptr && census->emitter == index) {
      for (const Birth& birth : births) {
        if (const auto [start, end] = census->span;
            birth.time >= start - kInstant && birth.time < end - kInstant) {
          census->births.push_back({birth.key, birth.time - start, life_of(program, birth)});
        }
      }
      continue;
    }
    if (births.empty() && emitter.pool.count() == 0) {
      continue;
    }
    std::vector<Trigger> triggers;
    const Advancer advancer(program, step, settings_);
    advancer.run(emitter.pool, 0, false, triggers);
    const size_t older = emitter.pool.count();
    give_birth(program, births, step, emitter.next_id, emitter.pool);
    emitter.born += emitter.pool.count() - older;
    run_head_start(program, step, settings_, emitter.pool, older);
    advancer.run(emitter.pool, older, true, triggers);

    for (const Trigger& trigger : triggers) {
      load += trigger.link->spec->count * programs_->all[trigger.link->emitter].weight();
      limit_children(program, load, settings_.limits);
      inboxes[trigger.link->emitter].push_back(trigger);
    }
  }
}

void Simulation::tick(Census* census) {
  settings_.cancellation.check();
  if (tick_ % kTicksPerSweep == 0 && gas_.all().empty() && !is_feeder_) {  // a solve tells more
    const double length = (settings_.end ? *settings_.end : latest_end()) - begin();
    const double done = length > 0 ? (time_of(tick_) - begin()) / length : 0;
    settings_.on_progress({"simulating", std::clamp(done, 0.0, 1.0), true});
  }
  run_step(state_, time_of(tick_ + 1), census);
  ++tick_;
  for (size_t i = 0; i < state_.size(); ++i) {
    EmitterState& emitter = state_[i];
    particle_steps_ += emitter.pool.count();
    if (tick_ % kTicksPerSweep == 0) {
      const double gone = time_of(tick_) + kInstant - programs_->all[i].linger();
      emitter.last_death =
          std::max(emitter.last_death, emitter.pool.remove_dead(gone, settings_.jobs));
    }
  }
}

Snapshot Simulation::sample(double time, Part part) {
  const auto target = static_cast<int64_t>(std::floor((time + kInstant) * programs_->tick_rate));
  if (target < tick_ && tick_ > first_tick_) {
    restart();
  }
  while (tick_ < target) {
    tick();
  }
  State between;
  const bool on_tick = time - time_of(tick_) <= kInstant;
  if (!on_tick) {
    between = state_;
    run_step(between, time, nullptr);
  } else if (tick_ == target) {
    time = time_of(tick_);
  }

  Snapshot snapshot{time, world_->pose(time), std::vector<Particles>(state_.size())};
  for (size_t i = 0; i < state_.size(); ++i) {
    const Program& program = programs_->all[i];
    const Emitter& spec = *program.spec;
    if (part != Part::blurred_emitters || spec.is_blurred() || spec.light) {
      snapshot.emitters[i] =
          describe_particles(program, (on_tick ? state_ : between)[i].pool, time, settings_.jobs);
    }
    if (spec.light) {
      add_particle_lights(*spec.light, snapshot.emitters[i], snapshot.pose.lights);
    }
  }
  gas_.sample(*world_, part == Part::everything, snapshot);
  return snapshot;
}

double Simulation::most_particles() const {
  return particles_at_once(*programs_, settings_);
}

double Simulation::latest_end() const {
  return pfx::latest_end(*programs_);
}

bool Simulation::is_spent(size_t emitter) const {
  const std::vector<Schedule>& sources = programs_->all[emitter].schedules;
  for (size_t s = 0; s < sources.size(); ++s) {
    if (sources[s].time_of(state_[emitter].cursors[s]) < kNever) {
      return false;
    }
  }
  return state_[emitter].pool.count() == 0;
}

std::vector<double> Simulation::run_out(double give_up) {
  // The dead are only noticed at a sweep, which may be some ticks after their deaths.
  give_up += time_of(kTicksPerSweep);
  for (size_t i = 0; i < state_.size() && time_of(tick_) < give_up;) {
    if (is_spent(i)) {
      ++i;
    } else {
      tick();
      i = 0;
    }
  }
  std::vector<double> ends(state_.size());
  for (size_t i = 0; i < state_.size(); ++i) {
    ends[i] = is_spent(i) ? state_[i].last_death + programs_->all[i].linger() : kNever;
    ends[i] = std::max(ends[i], end_of_ribbon(programs_->all[i]));
  }
  return ends;
}

BirthCount Simulation::births(size_t emitter) const {
  return {state_[emitter].born, state_[emitter].next_id - state_[emitter].born};
}

}  // namespace pfx
