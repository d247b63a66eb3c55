#include "sim/crowds/laps.hpp"

#include "scene/track.hpp"

namespace pfx {

size_t count_laps(const Programs& programs, double period) {
  double longest = 0;
  for (const Program& program : programs.all) {
    if (program.is_chaotic) {
      longest = std::max(longest, program.spec->is_pool()
                                      ? period
                                      : largest(program.spec->life) + program.linger());
    }
  }
  return static_cast<size_t>(std::ceil(longest / period - kInstant)) + 1;
}

Pool join_laps(const Program& program, std::span<const Pool* const> laps, double phase,
               int64_t number) {
  constexpr int kIdBits = 36;
  constexpr int64_t kFirstLap = int64_t{1} << 26;
  const double period = program.world->period();
  const bool is_pool = program.spec->is_pool();
  const auto fade = static_cast<float>(glm::smoothstep(0.0, period, phase));
  Pool joined;
  // The oldest come first, so that ids ascend.
  for (size_t lap = is_pool ? 2 : laps.size(); lap-- > 0;) {
    const Pool& pool = *laps[lap];
    const size_t first = joined.count();
    for (size_t i = 0; i < pool.count(); ++i) {
      if (is_pool || (pool.birth[i] >= -kInstant && pool.birth[i] < period - kInstant)) {
        joined.append(pool, i, i + 1);
      }
    }
    for (size_t i = first; i < joined.count(); ++i) {
      joined.id[i] += static_cast<uint64_t>(kFirstLap + number - static_cast<int64_t>(lap))
                      << kIdBits;
      joined.birth[i] -= static_cast<double>(lap) * period;
      joined.death[i] -= static_cast<double>(lap) * period;
    }
    joined.share.resize(is_pool ? joined.count() : 0, lap == 0 ? fade : 1 - fade);
  }
  return joined;
}

Pool rewound(const Pool& before, Pool after, const Step& step, double time) {
  const auto share = static_cast<float>((time - step.from) / (step.to - step.from));
  for (size_t i = 0; i < after.count(); ++i) {
    if (i < before.count()) {
      after.position[i] = glm::mix(before.position[i], after.position[i], share);
    } else if (after.birth[i] <= time + kInstant) {
      after.position[i] -= after.true_velocity(i) * static_cast<float>(step.to - time);
    } else {
      after.death[i] = -kNever;
    }
  }
  return after;
}

}  // namespace pfx
