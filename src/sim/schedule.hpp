// When an emitter's own particles are born. A schedule is a function from a number to a time, and
// has no state, so births do not depend on the tick rate or on what was sampled before.
#pragma once

#include <limits>

#include "world/world.hpp"

namespace pfx {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// One source of births: a rate, travel, or a burst. Each of its events gives up to `count`
/// births.
struct Schedule {
  /// A stretch in which the rate changes linearly.
  struct Ramp {
    double start;
    double rate;
    double slope;
    double events_before;
  };

  const char* field = "rate";  ///< for messages
  uint64_t stream = 0;
  int count = 1;
  const Burst* burst = nullptr;
  int places = 1;  ///< the default for a shape's even spacing

  double start = 0;
  double rate = 0;          ///< events a second, before the first ramp or without any
  std::vector<Ramp> ramps;  ///< each has some events
  double events = 0;        ///< how many from `start` on, or in a period; may be infinite
  double period = 0;        ///< of the loop, or of the emitter's `repeat`
  int64_t laps = 1;         ///< the periods after which its random draws repeat; 0 for never
  double cycle = 0;         ///< with no period: the events after which its random draws repeat
  double until = kNever;    ///< it has no event at this time or later
  double begin = 0;         ///< earlier than `start` if it is warmed up

  /// Events are numbered from `start`; warm-up and earlier periods have negative numbers.
  [[nodiscard]] double time_of(int64_t event) const;
  /// The number that picks an event's random draws, the same in each loop.
  [[nodiscard]] int64_t number_of(int64_t event) const;
  /// How many births an event gives, by its random key.
  [[nodiscard]] int count_of(uint64_t key) const;
  /// The first event at or after a time.
  [[nodiscard]] int64_t first_from(double time) const;
  /// The time of the last event, or kNever if there is no end.
  [[nodiscard]] double last_time() const;
  [[nodiscard]] double peak_rate() const;

 private:
  [[nodiscard]] double uncut_time_of(int64_t event) const;
};

struct ScheduleContext {
  double tick_rate = 120;
  double horizon = 0;               ///< emission by distance is worked out up to this time
  std::optional<double> warm_from;  ///< endless emission reaches back to this time
};

/// The emitter's `repeat`, fitted to the loop; or 0.
double repeat_time(const World& world, const Emitter& emitter);

/// Rates that a loop has to nudge are reported as warnings.
std::vector<Schedule> make_schedules(const World& world, const Instance<Emitter>& emitter,
                                     const ScheduleContext& context, Diagnostics& notes);

/// Warns that a loop has changed a value, if it has.
void note_nudge(const Instance<Emitter>& emitter, const char* field, double from, double to,
                const Location& where, Diagnostics& notes);

}  // namespace pfx
