#include "sim/simulation.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scene/track.hpp"
#include "sim/advance.hpp"
#include "sim/appearance.hpp"
#include "sim/births.hpp"
#include "sim/budget.hpp"
#include "sim/crowds/laps.hpp"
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
  if (world.period() > 0 && !programs->crowds.empty()) {
    std::vector<bool> is_chaotic(running_.size());
    for (size_t i = 0; i < running_.size(); ++i) {
      is_chaotic[i] = running_[i] && programs->all[i].is_chaotic;
      running_[i] = running_[i] && !is_chaotic[i];
    }
    Simulation lap = *this;
    lap.running_ = programs->with_causes(is_chaotic);
    lap.restart();
    laps_.push_back(std::move(lap));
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
    std::vector<bool> is_capped(state_.size());
    is_capped[capped] = true;
    const std::vector<bool> needed = programs.with_causes(is_capped);
    for (size_t i = 0; i < state_.size(); ++i) {
      state_[i].active = needed[i];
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

Step Simulation::step_to(double until) const {
  const int64_t ticks = std::llround(world_->cycle() * programs_->tick_rate);
  return {time_of(tick_), until, ticks > 0 ? (tick_ % ticks + ticks) % ticks : tick_,
          1 / programs_->tick_rate};
}

template <class Work>
void Simulation::for_crowds(State& state, std::vector<std::vector<Trigger>>& triggers,
                            Work work) const {
  for (const Crowd& crowd : programs_->crowds) {
    std::vector<CrowdPart> parts;
    parts.reserve(crowd.emitters.size());
    for (const size_t index : crowd.emitters) {
      parts.push_back({programs_->all[index], state[index].pool, triggers[index]});
    }
    if (std::ranges::any_of(parts, [](const CrowdPart& part) { return part.pool.count() > 0; })) {
      work(crowd, parts);
    }
  }
}

void Simulation::run_step(State& state, double until, Census* census) const {
  const Step step = step_to(until);
  // A crowd is solved in whole ticks. Its newborn fly alone for the rest of their first one.
  const bool solves = until == time_of(tick_ + 1) && !programs_->crowds.empty();
  std::vector<std::vector<Trigger>> outboxes(state.size());
  if (solves) {
    for_crowds(state, outboxes, [&](const Crowd& crowd, std::span<const CrowdPart> parts) {
      advance_crowd(crowd, parts, step, settings_, *programs_->memo,
                    state[crowd.emitters.front()].firmness);
    });
  }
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
    std::vector<Trigger>& triggers = outboxes[index];
    const Advancer advancer(program, step, settings_);
    if (!program.is_crowded) {
      advancer.run(emitter.pool, 0, false, triggers);
    }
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
  if (solves) {
    for_crowds(state, outboxes, [&](const Crowd& crowd, std::span<const CrowdPart> parts) {
      make_room(crowd, parts, step);
    });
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

const Simulation::State& Simulation::run_to(double& time, State& between) {
  const auto target = static_cast<int64_t>(std::floor((time + kInstant) * programs_->tick_rate));
  if (target < tick_ && tick_ > first_tick_) {
    restart();
  }
  while (tick_ < target) {
    tick();
  }
  if (time - time_of(tick_) <= kInstant) {
    time = tick_ == target ? time_of(tick_) : time;
    return state_;
  }
  between = state_;
  run_step(between, time, nullptr);
  if (!programs_->crowds.empty()) {
    const Step whole = step_to(time_of(tick_ + 1));
    State after = state_;
    run_step(after, whole.to, nullptr);
    for (size_t i = 0; i < after.size(); ++i) {
      if (programs_->all[i].is_crowded) {
        between[i].pool = rewound(state_[i].pool, std::move(after[i].pool), whole, time);
      }
    }
  }
  return between;
}

std::vector<Pool> Simulation::sample_laps(double phase, int64_t number) {
  const size_t count = count_laps(*programs_, world_->period());
  if (phase + kInstant < time_of(laps_.front().tick_)) {
    laps_.erase(laps_.begin() + 1, laps_.end());
  }
  laps_.reserve(count);
  std::vector<State> betweens(count);
  std::vector<const State*> states;
  for (size_t lap = 0; lap < count; ++lap) {
    if (lap == laps_.size()) {
      laps_.push_back(laps_.back());
    }
    double time = phase + static_cast<double>(lap) * world_->period();
    states.push_back(&laps_[lap].run_to(time, betweens[lap]));
  }
  std::vector<Pool> pools(state_.size());
  for (size_t i = 0; i < pools.size(); ++i) {
    std::vector<const Pool*> of_laps(count);
    std::ranges::transform(states, of_laps.begin(), [&](const State* s) { return &(*s)[i].pool; });
    if (programs_->all[i].is_chaotic) {
      pools[i] = join_laps(programs_->all[i], of_laps, phase, number);
    }
  }
  return pools;
}

Snapshot Simulation::sample(double time, Part part) {
  State between;
  const State& state = run_to(time, between);
  const double phase = std::max(world_->local_time(0, time), 0.0);
  const std::vector<Pool> looped =
      laps_.empty() ? std::vector<Pool>()
                    : sample_laps(phase, std::llround((time - phase) / world_->period()));

  Snapshot snapshot{time, world_->pose(time), std::vector<Particles>(state_.size())};
  for (size_t i = 0; i < state_.size(); ++i) {
    const Program& program = programs_->all[i];
    const Emitter& spec = *program.spec;
    if (part != Part::blurred_emitters || spec.is_blurred() || spec.light) {
      snapshot.emitters[i] = program.is_chaotic && !laps_.empty()
                                 ? describe_particles(program, looped[i], phase, settings_.jobs)
                                 : describe_particles(program, state[i].pool, time, settings_.jobs);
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
  return state_[emitter].pool.count() == 0 || programs_->all[emitter].spec->is_pool();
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
  if (programs_->all[emitter].is_chaotic && !laps_.empty()) {
    return laps_.front().births(emitter);
  }
  return {state_[emitter].born, state_[emitter].next_id - state_[emitter].born};
}

}  // namespace pfx
