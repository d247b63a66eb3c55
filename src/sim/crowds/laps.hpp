// A crowd never repeats its motion, so its loop is put together from one long run. Each particle
// that is born in the first period is followed for its whole life, and shown again in every period.
// Only a pool, which never dies, is cross-faded.
#pragma once

#include "sim/batch.hpp"
#include "sim/program.hpp"

namespace pfx {

/// How many periods the run must have.
size_t count_laps(const Programs& programs, double period);

/// `laps` has an emitter's pool at the same `phase` of each period, from the first on. `number`
/// counts the loops that have been played.
Pool join_laps(const Program& program, std::span<const Pool* const> laps, double phase,
               int64_t number);

/// The particles at a time within a tick, from those at its two ends.
Pool rewound(const Pool& before, Pool after, const Step& step, double time);

}  // namespace pfx
