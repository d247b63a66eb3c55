// When a node's particles are born, and how long they live.
#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

constexpr size_t kMostBursts = 256;

/// A time in which `emitting` is on.
struct Spell {
  double from;
  std::optional<double> to;
};

/// The times at which a clip sets `emitting`, with the values.
std::vector<Key<bool>> switches_of(const System& system) {
  std::vector<Key<bool>> switches;
  for (const Channel& channel : system.node.channels) {
    if (channel.property != "emitting") {
      continue;
    }
    channel.is_followed = true;
    for (int lap = 0;
         lap == 0 || (channel.period > 0 && lap * channel.period < system.length - kInstant);
         ++lap) {
      for (const Channel::Key& key : channel.keys) {
        const double time = lap * channel.period + key.time;
        if (key.time >= 0 && time <= system.length + kInstant && switches.size() <= kMostBursts) {
          switches.push_back({time, key.value.x != 0});
        }
      }
    }
  }
  std::ranges::stable_sort(switches, {}, &Key<bool>::time);
  if (switches.size() > kMostBursts) {
    switches.pop_back();
    system.lose(system.own["emitting"], "only the first 256 keys of 'emitting' are played");
  }
  return switches;
}

std::vector<Spell> spells_of(const System& system, bool insist, double cycle) {
  const std::vector<Key<bool>> switches = switches_of(system);
  const bool is_one_shot = system.own.flag("one_shot");
  bool is_on =
      switches.empty() && (insist || is_one_shot) ? true : system.own["emitting"].flag(true);
  if (!switches.empty() && system.playing.loops) {
    is_on = !is_one_shot && switches.back().value;
  }
  std::vector<Spell> spells;
  const auto begin = [&](double time) {
    if (spells.empty() || spells.back().to.value_or(HUGE_VAL) <= time + kInstant) {
      spells.push_back({time, is_one_shot ? std::optional(time + cycle) : std::nullopt});
    }
  };
  if (is_on) {
    begin(0);
  }
  for (const auto& [time, value] : switches) {
    if (value) {
      begin(time);
    } else if (!spells.empty()) {
      spells.back().to = std::min(spells.back().to.value_or(time), time);
    }
  }
  std::erase_if(spells, [](const Spell& spell) { return spell.to && *spell.to <= spell.from; });
  if (system.playing.loops && !spells.empty() && spells.back().from > 0 && !spells.back().to) {
    spells.back().to = system.length;
  }
  return spells;
}

/// The births of one cycle, which are spread over a window. Those after `until` do not come.
Burst cycle_at(double time, int amount, double window, double until) {
  constexpr double kAtOnce = 0.002;
  Burst burst;
  burst.time = time;
  burst.count = amount;
  if (window > kAtOnce && amount > 1) {
    burst.count = 1;
    burst.interval = window / amount;
    burst.cycles = static_cast<int>(
        std::clamp<double>(std::ceil((until - time) / *burst.interval - 1e-6), 1, amount));
  }
  return burst;
}

void emit_steadily(const System& system, const std::vector<Spell>& spells, Emitter& emitter) {
  emitter.rate = system.keyed([&](When when) {
    const bool is_on = spells.size() == 1 || std::ranges::any_of(spells, [&](const Spell& spell) {
                         return spell.from <= *when && *when < spell.to.value_or(HUGE_VAL);
                       });
    const double share = std::clamp(system.own.number("amount_ratio", 1, when), 0.0, 1.0);
    const double lifetime = std::max(system.own.number("lifetime", 1, when), 0.001);
    return is_on ? std::max(system.own.whole("amount", 8), 1) * share * system.pace(when) / lifetime
                 : 0.0;
  });
  if (spells.back().to) {
    emitter.duration = *spells.back().to - emitter.start;
  }
}

}  // namespace

bool read_emission(const System& system, bool insist, Emitter& emitter) {
  const Properties& own = system.own;
  const auto life_at = [&](When when) {
    return std::max(own.number("lifetime", 1, when), 0.001) / system.pace(when);
  };
  const Span share(1 - std::clamp(system.process.number("lifetime_randomness"), 0.0, 1.0), 1);
  emitter.life = system.keyed(
      [&](When when) { return (system.node.is_old ? Span(1) : share) * life_at(when); });
  emitter.life_share = system.node.is_old ? share : Span(1);

  const double cycle = std::max(life_at({}), 0.001);
  std::vector<Spell> spells = spells_of(system, insist, cycle);
  if (spells.empty()) {
    return false;
  }
  const bool is_one_shot = own.flag("one_shot");
  double skipped = spells.front().from > 0 ? 0 : std::max(own.number("preprocess"), 0.0);
  if (!system.node.is_old) {  // Godot 4 runs it in whole steps, at a speed of 1
    const double fps = own.whole("fixed_fps") > 0 ? own.whole("fixed_fps") : 30;
    skipped = std::ceil(skipped * fps - 1e-6) / fps / system.pace({});
  }
  if (skipped > 2 * cycle && !is_one_shot) {
    skipped = cycle + std::fmod(skipped, cycle);
  }
  spells.front().from -= skipped;
  if (is_one_shot) {
    *spells.front().to -= skipped;
  }
  emitter.start = spells.front().from;

  const int amount = std::max(own.whole("amount", 8), 1);
  const double explosiveness = std::clamp(own.number("explosiveness"), 0.0, 1.0);
  const double window = cycle * (1 - explosiveness);
  if (explosiveness == 0 && !is_one_shot) {
    emit_steadily(system, spells, emitter);
    return true;
  }
  emitter.probability = std::clamp(own.number("amount_ratio", 1), 0.0, 1.0);
  if (spells.size() == 1 && !spells[0].to) {
    emitter.repeat = cycle;
    emitter.bursts = {cycle_at(0, amount, window, cycle)};
    return true;
  }
  for (const Spell& spell : spells) {
    const double end = spell.to.value_or(system.length + cycle) - emitter.start;
    const double first = spell.from - emitter.start;
    for (int lap = 0; first + lap * cycle < end - 1e-6 && emitter.bursts.size() <= kMostBursts;
         ++lap) {
      emitter.bursts.push_back(cycle_at(first + lap * cycle, amount, window, end));
    }
  }
  if (emitter.bursts.size() > kMostBursts) {
    emitter.bursts.pop_back();
    system.lose(own["lifetime"], "only its first 256 cycles are played");
  }
  return true;
}

bool make_restarts(const System& system, Emitter& emitter) {
  const double r = std::clamp(system.process.number("lifetime_randomness"), 0.0, 1.0);
  if (system.is_gpu || system.node.is_old || r < 0.02 || system.own.number("explosiveness") > 0) {
    return false;
  }
  // In cycles, a life is between 1 - r and 1. What is left of the cycle, r / 2 on average, is
  // filled by a second life that is cut short, and by a third if the first two add up to less
  // than 1.
  const double cycle = emitter.life.first().max;
  const double lives = 1 + (r > 0.5 ? (2 * r - 1) * (2 * r - 1) / (2 * r * r) : 0);
  const double share = r / 2 / lives / (1 - r / 2);
  emitter.life_share = Span(std::max(2 * share - 1, 0.0), std::min(2 * share, 1.0));
  const double first_life = cycle * (1 - r / 2);
  emitter.start += first_life;
  for (Key<double>& key : emitter.rate.keys) {
    key.value *= lives;
  }
  for (Burst& burst : emitter.bursts) {  // of a one-shot, which restarts only within its cycle
    if (burst.interval) {
      *burst.interval /= lives;
      burst.cycles = std::max(static_cast<int>(*burst.cycles * lives * r / 2), 1);
    }
  }
  if (emitter.duration) {
    *emitter.duration -= first_life;
  }
  return emitter.duration.value_or(1) > 0;
}

}  // namespace pfx::importers::godot
