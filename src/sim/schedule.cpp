#include "sim/schedule.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "base/random.hpp"
#include "scene/track.hpp"

namespace pfx {
namespace {

/// Beyond any limit on births, and still exact as a double.
constexpr int64_t kFarEvent = int64_t{1} << 52;

/// An eased or smooth rate is followed by this many straight pieces between two keys.
constexpr int kRampsPerCurve = 32;

int64_t wrapped(int64_t event, double events) {
  const auto count = static_cast<int64_t>(std::min<double>(events, kFarEvent));
  return event % count + (event % count < 0 ? count : 0);
}

int at_least_one(double count) {
  return static_cast<int>(std::clamp(std::round(count), 1.0, 1e9));
}

/// Of an emitter with `repeat`, one maker `repeats`, and another makes what is simply endless.
class ScheduleMaker {
 public:
  ScheduleMaker(const World& world, const Instance<Emitter>& emitter,
                const ScheduleContext& context, bool repeats, Diagnostics& notes)
      : world_(world),
        emitter_(emitter),
        spec_(*emitter.spec),
        context_(context),
        notes_(notes),
        period_(repeats ? repeat_time(world, spec_) : world.period()),
        start_(world.scopes()[emitter.scope].start + spec_.start),
        length_(spec_.repeat && !repeats ? kNever : spec_.duration.value_or(kNever)) {}

  Schedule steady(const char* field, double rate) const {
    Schedule schedule = blank(field, "rate");
    repeat(schedule, rate, length_);
    const bool by_interval = spec_.spawn_interval.has_value();
    note_nudge(emitter_, field, by_interval ? 1 / rate : rate,
               by_interval ? 1 / schedule.rate : schedule.rate, spec_.origin.of(field), notes_);
    schedule.places = at_least_one(schedule.rate / spec_.pace);
    return schedule;
  }

  Schedule burst(size_t index) const {
    const Burst& burst = spec_.bursts[index];
    Schedule schedule = blank("bursts", "burst");
    schedule.stream = subkey(schedule.stream, index);
    schedule.count = burst.count.max;
    schedule.burst = &burst;
    schedule.places = std::max(burst.count.max, 1);
    schedule.start += burst.time;
    schedule.begin = period_ > 0 ? schedule.begin : schedule.start;
    schedule.rate = 1;
    if (burst.interval) {
      const double span = burst.cycles ? *burst.cycles * *burst.interval : kNever;
      repeat(schedule, 1 / *burst.interval, std::min(span, length_ - burst.time));
      note_nudge(emitter_, "interval", *burst.interval, 1 / schedule.rate,
                 burst.origin.of("interval"), notes_);
    }
    const bool fires = burst.time <= length_ + kInstant && burst.count.max > 0;
    schedule.events = fires ? std::max(schedule.events, 1.0) : 0;
    return schedule;
  }

  Schedule keyed() const {
    Schedule schedule = blank("rate", "rate");
    const auto rate_at = [&](double time) {
      const double t = spec_.repeat ? time - world_.scopes()[emitter_.scope].start
                                    : world_.local_time(emitter_.scope, time);
      return std::max(sample(spec_.rate, t), 0.0);
    };
    const std::vector<double> corners = rate_corners();
    const bool straight = spec_.rate.interpolation == Interpolation::linear ||
                          spec_.rate.interpolation == Interpolation::step;
    const int pieces = straight ? 1 : kRampsPerCurve;
    for (size_t i = 0; i + 1 < corners.size(); ++i) {
      const double span = (corners[i + 1] - corners[i]) / pieces;
      for (int piece = 0; piece < pieces; ++piece) {
        // Sampled inside the piece, so that a step at either end does not count.
        const double from = corners[i] + piece * span;
        const double early = rate_at(from + span / 4);
        const double late = rate_at(from + 3 * span / 4);
        const double half_change =
            std::clamp(late - early, -(early + late) / 2, (early + late) / 2);
        add_ramp(schedule, from, span, (early + late) / 2 - half_change, 2 * half_change / span);
      }
    }
    const double last_rate = rate_at(corners.back());
    if (period_ == 0 && !spec_.duration && last_rate > 0) {
      const double rest = world_.looped() ? world_.looped()->end - corners.back() : 0;
      add_ramp(schedule, corners.back(), std::max(rest, 1.0), last_rate, 0);
      schedule.events = kNever;
    }
    schedule.rate = rate_at(start_);
    if (schedule.rate > 0 && !spec_.duration) {
      warm_up(schedule);
    }
    close_ramps(schedule, "rate");
    return schedule;
  }

  Schedule travel() const {
    Schedule schedule = blank("rate_over_distance", "distance");
    const double end =
        period_ > 0 ? window_end()
                    : std::min({window_end(), context_.horizon, world_.moves_until(emitter_.node)});
    const double tick = 1 / context_.tick_rate;
    for (int64_t i = 0; start_ + static_cast<double>(i) * tick < end - kInstant; ++i) {
      const double from = start_ + static_cast<double>(i) * tick;
      const double span = std::min(tick, end - from);
      const double scale = world_.transform(emitter_.node, from).scale;
      const double speed = glm::length(world_.velocity(emitter_.node, from + span / 2));
      add_ramp(schedule, from, span, scale > 0 ? spec_.rate_over_distance * speed / scale : 0, 0);
    }
    close_ramps(schedule, "rate_over_distance");
    schedule.until = length_ == kNever ? world_.endless_until(start_) : kNever;
    return schedule;
  }

 private:
  Schedule blank(const char* field, std::string_view source) const {
    const double loop = world_.period();
    Schedule schedule{.field = field,
                      .stream = subkey(emitter_.stream, source),
                      .start = start_,
                      .period = period_,
                      .laps = period_ > 0 ? std::llround(world_.cycle() / period_) : 1,
                      .begin = loop > 0 ? context_.warm_from.value_or(0) : start_};
    if (loop == 0 && period_ > 0) {
      warm_up(schedule);
    }
    return schedule;
  }

  [[nodiscard]] double window_end() const {
    return start_ + (period_ > 0 ? std::min(length_, period_) : length_);
  }

  void warm_up(Schedule& schedule) const {
    if (context_.warm_from && start_ <= kInstant) {
      schedule.begin = std::min(schedule.begin, *context_.warm_from);
    }
  }

  /// Whether emission that starts then goes on through all of the looped span.
  [[nodiscard]] bool spans_loop(double start, double length) const {
    const std::optional<LoopedSpan>& looped = world_.looped();
    return period_ == 0 && looped && start <= looped->start + kInstant &&
           start + length >= looped->end - kInstant;
  }

  /// Events at a steady rate, for a length of time.
  void repeat(Schedule& schedule, double rate, double length) const {
    if (period_ > 0 && length >= period_ - kInstant) {
      schedule.rate = fit_to_period(rate, period_);
      schedule.events = std::round(schedule.rate * period_);
      return;
    }
    if (spans_loop(schedule.start, length)) {
      rate = fit_to_period(rate, world_.cycle());
      schedule.cycle = std::round(rate * world_.cycle());
    }
    schedule.rate = rate;
    schedule.events = std::max(std::ceil((length - kInstant) * rate), 0.0);
    if (length == kNever) {
      warm_up(schedule);
    }
  }

  /// The times within the emission at which a keyframed rate may bend or jump.
  [[nodiscard]] std::vector<double> rate_corners() const {
    const double origin = world_.scopes()[emitter_.scope].start;
    const double end = window_end() < kNever
                           ? window_end()
                           : std::max(start_, origin + spec_.rate.keys.back().time);
    std::vector<double> corners{start_, end};
    const auto add = [&](double time) {
      time -= period_ > 0 ? std::floor((time - start_) / period_) * period_ : 0;
      corners.push_back(std::clamp(time, start_, end));
    };
    add(origin);
    for (const Key<double>& key : spec_.rate.keys) {
      add(origin + key.time);
    }
    std::sort(corners.begin(), corners.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
  }

  void add_ramp(Schedule& schedule, double start, double span, double rate, double slope) const {
    const double events = (rate + slope * span / 2) * span;
    if (events > 0 && std::isfinite(events)) {
      schedule.ramps.push_back({start, rate, slope, schedule.events});
      schedule.events += events;
      if (spans_loop(start_, length_)) {
        const double from = std::clamp(world_.looped()->start - start, 0.0, span);
        const double to = std::clamp(world_.looped()->end - start, 0.0, span);
        schedule.cycle += (rate + slope * (from + to) / 2) * (to - from);
      }
    }
  }

  /// Turns the rate's integral into a whole number of events.
  void close_ramps(Schedule& schedule, const char* field) const {
    const bool fills_period = period_ > 0 && length_ >= period_ - kInstant;
    if (const double exact = fills_period ? schedule.events : schedule.cycle; exact > 0) {
      const double whole = std::max(std::round(exact), 1.0);
      for (Schedule::Ramp& ramp : schedule.ramps) {
        ramp.rate *= whole / exact;
        ramp.slope *= whole / exact;
        ramp.events_before *= whole / exact;
      }
      schedule.events = fills_period ? whole : schedule.events * whole / exact;
      schedule.cycle = fills_period ? 0 : whole;
      schedule.rate *= fills_period ? 1 : whole / exact;
      const double given = field == std::string_view("rate")
                               ? exact / (fills_period ? period_ : world_.cycle())
                               : spec_.rate_over_distance;
      note_nudge(emitter_, field, given, given * whole / exact, spec_.origin.of(field), notes_);
    }
    schedule.events = std::max(std::ceil(schedule.events - 1e-7), 0.0);
    schedule.places = at_least_one(schedule.peak_rate() / spec_.pace);
  }

  const World& world_;
  const Instance<Emitter>& emitter_;
  const Emitter& spec_;
  const ScheduleContext& context_;
  Diagnostics& notes_;
  double period_;
  double start_;
  double length_;
};

}  // namespace

int64_t Schedule::number_of(int64_t event) const {
  const double repeats_after = period > 0 ? events * static_cast<double>(laps) : cycle;
  return repeats_after > 0 ? wrapped(event, repeats_after) : event;
}

int Schedule::count_of(uint64_t key) const {
  if (burst == nullptr) {
    return count;
  }
  const double choices = count - burst->count.min + 1.0;
  return uniform(key, "burst chance") < burst->probability
             ? burst->count.min + static_cast<int>(uniform(key, "burst count") * choices)
             : 0;
}

double Schedule::time_of(int64_t event) const {
  const double time = uncut_time_of(event);
  return time < until - kInstant ? time : kNever;
}

double Schedule::uncut_time_of(int64_t event) const {
  const auto number = static_cast<double>(period > 0 ? wrapped(event, events) : event);
  if (number >= events) {
    return kNever;
  }
  const double shift = period > 0 ? (static_cast<double>(event) - number) / events * period : 0;
  if (ramps.empty() || number < 0) {
    return shift + start + number / rate;
  }
  const auto is_before = [](double n, const Ramp& ramp) { return n + 1e-7 < ramp.events_before; };
  const Ramp& ramp = *(std::upper_bound(ramps.begin() + 1, ramps.end(), number, is_before) - 1);
  // The root of rate * t + slope * t^2 / 2 = left, in the form that holds for a slope of 0.
  const double left = number - ramp.events_before;
  const double root = std::sqrt(std::max(ramp.rate * ramp.rate + 2 * ramp.slope * left, 0.0));
  return shift + ramp.start + (left > 0 ? 2 * left / (ramp.rate + root) : 0);
}

int64_t Schedule::first_from(double time) const {
  int64_t low = period > 0 || begin < start ? -kFarEvent : 0;
  int64_t high = kFarEvent;
  while (low < high) {
    const int64_t middle = low + (high - low) / 2;
    if (time_of(middle) < time - kInstant) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

double Schedule::last_time() const {
  return std::min(until, period > 0 || events >= kFarEvent
                             ? kNever
                             : time_of(static_cast<int64_t>(events) - 1));
}

double Schedule::peak_rate() const {
  double peak = rate;
  for (size_t i = 0; i < ramps.size(); ++i) {
    const double next = i + 1 < ramps.size() ? ramps[i + 1].events_before : events;
    const double gain =
        ramps[i].slope > 0 ? 2 * ramps[i].slope * (next - ramps[i].events_before) : 0;
    peak = std::max(peak, std::sqrt(ramps[i].rate * ramps[i].rate + gain));
  }
  return peak;
}

void note_nudge(const Instance<Emitter>& emitter, const char* field, double from, double to,
                const Location& where, Diagnostics& notes) {
  if (std::abs(to - from) > 1e-4 * from) {
    notes.warning(where, fmt::format("to fit the loop, '{}' in emitter '{}' is nudged from {:.6g} "
                                     "to {:.6g}",
                                     field, emitter.spec->name, from, to));
  }
}

double repeat_time(const World& world, const Emitter& emitter) {
  return emitter.repeat ? 1 / fit_to_period(1 / *emitter.repeat, world.cycle()) : 0;
}

std::vector<Schedule> make_schedules(const World& world, const Instance<Emitter>& emitter,
                                     const ScheduleContext& context, Diagnostics& notes) {
  const Emitter& spec = *emitter.spec;
  const ScheduleMaker maker(world, emitter, context, spec.repeat.has_value(), notes);
  const ScheduleMaker endless(world, emitter, context, false, notes);
  const bool pauses = spec.duration.value_or(kNever) < spec.repeat.value_or(0);
  const ScheduleMaker& steady = pauses ? maker : endless;
  if (spec.repeat) {
    note_nudge(emitter, "repeat", *spec.repeat, repeat_time(world, spec), spec.origin.of("repeat"),
               notes);
  }
  std::vector<Schedule> schedules;
  schedules.reserve(spec.bursts.size() + 2);
  for (size_t i = 0; i < spec.bursts.size(); ++i) {
    schedules.push_back(maker.burst(i));
  }
  if (spec.spawn_interval) {
    schedules.push_back(steady.steady("spawn_interval", 1 / *spec.spawn_interval));
  } else if (!spec.rate.constant()) {
    schedules.push_back(maker.keyed());
  } else if (spec.rate.first() > 0) {
    schedules.push_back(steady.steady("rate", spec.rate.first()));
  }
  if (spec.rate_over_distance > 0) {
    schedules.push_back(endless.travel());
  }
  std::erase_if(schedules, [](const Schedule& s) {
    const bool has_warm_up = s.period == 0 && s.begin < s.start;
    return s.events == 0 && !has_warm_up;
  });
  for (Schedule& source : schedules) {
    source.until = source.last_time() == kNever ? world.endless_until(source.start) : source.until;
  }
  return schedules;
}

}  // namespace pfx
