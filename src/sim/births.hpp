// Who is born in a step, and with what position and velocity.
#pragma once

#include "sim/children.hpp"

namespace pfx {

struct Birth {
  double time;
  uint64_t key;
  Place place;
  const Trigger* trigger;  ///< null for the emitter's own
};

/// The births up to a time, in order, from the schedules (whose next events are in `cursors`) and
/// from other emitters' triggers.
std::vector<Birth> collect_births(const Program& program, std::vector<int64_t>& cursors,
                                  const std::vector<Trigger>& triggers, double until);

/// From when it appears.
double life_of(const Program& program, const Birth& birth);

/// Adds those that `max_particles` lets through to the pool, as they are at their instants of
/// birth. The pool's other particles have been advanced over the step. Every birth takes an id.
void give_birth(const Program& program, const std::vector<Birth>& births, const Step& step,
                uint64_t& next_id, Pool& pool);

}  // namespace pfx
