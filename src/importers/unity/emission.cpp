// When a system's particles are born, and how long they live.
#include <fmt/core.h>

#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

constexpr double kLongestLife = 600;
constexpr size_t kMostBurstsRead = 256;

int whole_count(double count) {
  return static_cast<int>(std::clamp(std::round(count), 0.0, 1e7));
}

void add_burst(const System& system, double time, const Span& count, const Value& given,
               Emitter& emitter) {
  Burst burst;
  burst.time = std::max(time, 0.0) / system.pace;
  burst.count = {whole_count(std::min(count.min, count.max)),
                 whole_count(std::max(count.min, count.max))};
  burst.probability = std::clamp(given["probability"].number(1), 0.0, 1.0);
  const double interval = std::max(given["repeatInterval"].number(0.01), 1e-4) / system.pace;
  const int fit = whole_count(std::ceil((system.cycle - burst.time) / interval - 1e-4));
  const int cycles =
      given["cycleCount"].whole(1) > 0 ? std::min(given["cycleCount"].whole(1), fit) : fit;
  if (cycles > 1) {
    burst.interval = interval;
    burst.cycles = cycles;
  }
  // A loop may shorten the cycle a little.
  const bool comes = burst.time <= system.cycle;
  burst.time = std::min(burst.time, system.cycle * (system.loops ? 0.99 - kEngineNudge : 1));
  if (comes && burst.count.max > 0) {
    emitter.bursts.push_back(burst);
  }
}

void read_bursts(const System& system, const Value& block, Emitter& emitter) {
  constexpr int kOldSlots = 4;
  std::vector<Value> bursts = block["m_Bursts"].items();
  bursts.resize(block["m_Bursts"].limited(bursts.size(), kMostBurstsRead, "bursts"));
  const int count = block["m_BurstCount"].whole(static_cast<int>(bursts.size()));
  for (int i = 0; i < std::min<ptrdiff_t>(count, std::ssize(bursts)); ++i) {
    const Value& burst = bursts[i];
    const double time = burst["time"].number();
    add_burst(system, time,
              burst["countCurve"]
                  ? Amount(burst["countCurve"]).at(time / system.pace / system.cycle)
                  : Span(burst["minCount"].number(), burst["maxCount"].number()),
              burst, emitter);
  }
  for (int i = 0; !block["m_Bursts"] && i < std::min(count, kOldSlots); ++i) {
    const double least = block[fmt::format("cnt{}", i)].number();
    add_burst(system, block[fmt::format("time{}", i)].number(),
              {least, block[fmt::format("cntmax{}", i)].number(least)}, block["m_Bursts"], emitter);
  }
}

/// Unity gives birth when a whole particle is owed, and not at once, which shows if they are few.
void count_from_one(const System& system, Emitter& emitter) {
  constexpr double kFew = 30;
  const double rate = emitter.rate.first();
  if (system.loops || !emitter.rate.constant() || rate * system.cycle >= kFew || rate <= 0) {
    return;
  }
  emitter.rate = 0;
  if (const int count = whole_count(std::floor(rate * system.cycle + 1e-3)); count > 0) {
    Burst& burst = emitter.bursts.emplace_back();
    burst.time = 1 / rate;
    burst.count = 1;
    burst.interval = 1 / rate;
    burst.cycles = count;
  }
}

void stand_in(const System& system, const Value& block, Emitter& emitter) {
  constexpr double kWalkingPace = 2;
  constexpr int kHandful = 20;
  if (emitter.rate_over_distance > 0) {
    system.lose(block,
                "it emits only while it moves, so it is given the rate of 2 units a second, "
                "standing still");
    emitter.rate = emitter.rate_over_distance * kWalkingPace;
    emitter.rate_over_distance = 0;
  } else {
    system.lose(system.main, "it emits only when a script tells it to, so a burst of 20 stands in");
    emitter.bursts.emplace_back().count = kHandful;
  }
}

void read_cap(const System& system, Emitter& emitter) {
  const int64_t cap =
      std::max<int64_t>(parse_integer(system.initial("maxNumParticles").text()).value_or(1000), 0);
  const double life = largest(emitter.life);
  double most = std::ranges::max(emitter.rate.keys, {}, &Key<double>::value).value *
                (system.loops ? life : std::min(life, system.cycle));
  for (const Burst& burst : emitter.bursts) {
    most += 1.0 * burst.count.max * burst.cycles.value_or(1) *
            (system.loops ? std::ceil(life / system.cycle) : 1);
  }
  if (most > static_cast<double>(cap)) {
    emitter.max_particles = whole_count(static_cast<double>(cap));
  }
}

}  // namespace

Value System::enabled(const char* key) const {
  static const Node kNothing;
  return main[key]["enabled"].flag() ? main[key] : main.view(kNothing);
}

NumberTrack System::at_birth(double start, const Amount& amount, double gain, double least) const {
  return keyed(start, [&](double x) {
    return ordered(std::max(amount.at(x).min * gain, least),
                   std::max(amount.at(x).max * gain, least));
  });
}

void read_emission(const System& system, bool insist, Emitter& emitter) {
  const bool is_warm = system.loops && system.main["prewarm"].flag();
  emitter.start =
      is_warm ? -system.cycle
              : std::max(mean(Amount(system.main["startDelay"]).first()), 0.0) / system.pace;
  emitter.life = system.at_birth(emitter.start, Amount(system.initial("startLifetime"), 5),
                                 1 / system.pace, 0);
  if (largest(emitter.life) > kLongestLife) {
    system.lose(system.initial("startLifetime"),
                "its particles all but live for ever, so they live for its duration");
    emitter.life = Span(system.cycle);
  }
  const Value block = insist ? system.main["EmissionModule"] : system.enabled("EmissionModule");
  const bool is_by_distance = block["m_Type"].whole() == 1;
  const Amount rate(block["rate"] && !is_by_distance ? block["rate"] : block["rateOverTime"]);
  emitter.rate = system.keyed(
      emitter.start, [&](double x) { return std::max(mean(rate.at(x)), 0.0) * system.pace; });
  emitter.rate_over_distance =
      std::max(Amount(is_by_distance ? block["rate"] : block["rateOverDistance"]).average(), 0.0);
  read_bursts(system, block, emitter);
  const auto has_rate = [&] { return !emitter.rate.constant() || emitter.rate.first() > 0; };
  if (insist && !has_rate() && emitter.bursts.empty()) {
    stand_in(system, block, emitter);
  }
  read_cap(system, emitter);
  if (!insist) {
    count_from_one(system, emitter);
  }
  if (!system.loops && has_rate()) {
    emitter.duration = system.cycle;
  }
}

}  // namespace pfx::importers::unity
