#include "importers/libgdx/cycle.hpp"

#include <fmt/core.h>

#include "importers/staging.hpp"

namespace pfx::importers {
namespace {

constexpr double kMillisecond = 0.001;
constexpr double kGdxFrame = 1.0 / 60;
constexpr double kJump = 1e-4;
constexpr int kMostRepeats = 40;

/// Where a cycle's emission lies in simulation time.
struct Layout {
  double delay = 0;
  double duration = 0;
  int repeats = 1;
  bool loops = false;

  [[nodiscard]] double length() const { return delay + duration; }
};

double read_seconds(const Value& section) {
  const Span span = read_low(section);
  if (varies(span)) {
    section.warn("is drawn once a cycle; its mean is used");
  }
  return std::max(mean(span), 0.0) * kMillisecond;
}

/// libGDX truncates the bounds of rates and lives.
Scaled read_whole(const Value& section) {
  Scaled value = read_scaled(section);
  value.low = {std::trunc(value.low.min), std::trunc(value.low.max)};
  value.high = {std::trunc(value.high.min), std::trunc(value.high.max)};
  return value;
}

/// In seconds, over the cycle.
NumberTrack read_times(const Value& section) {
  NumberTrack times = read_whole(section).over_cycle();
  for (Key<Span>& key : times.keys) {
    key.value = Span(std::max(key.value.min, 0.0), std::max(key.value.max, 0.0)) * kMillisecond;
  }
  return times;
}

Track<double> read_rate(const Value& section) {
  std::vector<Key<double>> keys;
  for (const Key<Span>& key : read_whole(section).over_cycle().keys) {
    const double rate = std::max(key.value.min, 0.0);
    const size_t count = keys.size();
    if (rate > 0 && count >= 2 && keys[count - 1].value == 0 && keys[count - 2].value == 0) {
      section.warn("rises after a pause, for which libGDX would make up with a burst; it does not");
    }
    keys.push_back({key.time, rate});
  }
  return make_track(keys);
}

/// `idle` is the value during the delay, if it matters.
template <class T>
void lay_out(Track<T>& track, const Layout& layout, const std::optional<T>& idle = {}) {
  if (layout.duration == 0) {
    track = Track<T>(track.keys.back().value);
    return;
  }
  std::vector<Key<T>> keys;
  for (int i = 0; i < layout.repeats; ++i) {
    const double start = i * layout.length() + layout.delay;
    if (idle && layout.delay > 0) {
      keys.push_back({start - layout.delay, *idle});
      keys.push_back({start, *idle});
    }
    if (track.keys.front().time > 0) {
      keys.push_back({start, track.first()});
    }
    for (const Key<T>& key : track.keys) {
      keys.push_back({start + key.time * layout.duration, key.value});
    }
    if (track.keys.back().time < 1) {
      keys.push_back({start + layout.duration, track.keys.back().value});
    }
  }
  const double end = layout.repeats * layout.length();
  if (layout.loops && !same(keys.back().value, keys.front().value)) {
    // The jump back is meant, so it is spelt out: a loop's keyframes should close.
    keys.back().time = end - kJump;
    keys.push_back({end, keys.front().value});
  }
  track = make_track(keys, end);
}

void lay_out_tracks(Emitter& emitter, const Layout& layout) {
  lay_out(emitter.rate, layout, layout.loops ? std::optional(0.0) : std::nullopt);
  lay_out(emitter.life, layout);
  lay_out(emitter.start_age, layout);
  lay_out(emitter.shape.size, layout);
  lay_out(emitter.shape.radius, layout);
}

/// Does one moment of its cycle differ from another?
bool pulses(const Cycle& cycle, const Emitter& emitter) {
  return cycle.delay > 0 ||
         (cycle.duration > 0 &&
          !(emitter.rate.constant() && emitter.life.constant() && emitter.start_age.constant() &&
            emitter.shape.size.constant() && emitter.shape.radius.constant()));
}

/// libGDX tops the population up to its minimum every frame. A burst does that at the start, and
/// one more each life makes up for what the rate then lacks. Times count from `start`.
void add_top_ups(const Cycle& cycle, double start, double duration, Emitter& emitter) {
  const double whole_life = mean(emitter.life.first());
  const double life = whole_life - std::min(mean(emitter.start_age.first()), whole_life);
  const bool endless = duration == HUGE_VAL;
  const auto lacking = static_cast<int>(std::max(cycle.fewest - emitter.rate.first() * life, 0.0));
  if (cycle.fewest > 0 && !endless) {
    emitter.bursts.push_back({.time = start, .count = cycle.fewest});
  }
  if (lacking == 0 || life >= duration || life < kMillisecond) {
    return;
  }
  if (varies(emitter.life.first()) || !emitter.life.constant() || emitter.rate.first() > 0) {
    cycle.root["Count"]["min"].warn("is kept up by a burst each life, rather than each frame");
  }
  Burst refill{.time = endless ? 0 : start + life, .count = lacking, .interval = life};
  if (!endless) {
    refill.cycles = static_cast<int>(std::clamp(std::ceil(duration / life) - 1, 1.0, 1e9));
  }
  emitter.bursts.push_back(refill);
}

void play_once(const Cycle& cycle, Emitter& emitter) {
  // One particle is born at the start, whatever the rate.
  if (cycle.fewest == 0 && (emitter.rate.first() == 0 || cycle.duration == 0)) {
    emitter.bursts.push_back({.count = 1});
  }
  add_top_ups(cycle, 0, cycle.duration, emitter);
  lay_out_tracks(emitter, {cycle.delay, cycle.duration});
  emitter.start = cycle.delay;
  emitter.duration = cycle.duration;
}

void play_steadily(const Cycle& cycle, Emitter& emitter) {
  lay_out_tracks(emitter, {});
  add_top_ups(cycle, 0, HUGE_VAL, emitter);
}

void play_repeatedly(const Cycle& cycle, double period, Emitter& emitter) {
  const double duration = std::max(cycle.duration, kGdxFrame);
  const double length = cycle.delay + duration;
  const double repeats = std::clamp<double>(std::round(period / length), 1, kMostRepeats);
  const double stretch = period / repeats / length;
  if (std::abs(stretch - 1) > 0.01) {
    cycle.root["Duration"].warn(fmt::format(
        "and the delay are stretched {:.3g} times, to fit a loop of {} s", stretch, period));
  }
  const Layout layout{cycle.delay * stretch, duration * stretch, static_cast<int>(repeats), true};
  if (layout.delay == 0) {
    add_top_ups(cycle, 0, HUGE_VAL, emitter);
  }
  for (int i = 0; i < layout.repeats && layout.delay > 0; ++i) {
    add_top_ups(cycle, i * layout.length() + layout.delay, layout.duration, emitter);
  }
  lay_out_tracks(emitter, layout);
}

/// Whole cycles of the slowest emitter that pulses, and time for those that end to do so.
std::optional<double> common_period(const std::vector<Cycle>& cycles,
                                    const std::vector<Emitter>& emitters) {
  double slowest = 0;
  double last_end = 0;
  bool continues = false;
  for (size_t i = 0; i < cycles.size(); ++i) {
    const double length = cycles[i].delay + cycles[i].duration;
    continues = continues || cycles[i].continuous;
    if (!cycles[i].continuous) {
      last_end = std::max(last_end, length + largest(emitters[i].life));
    } else if (pulses(cycles[i], emitters[i])) {
      slowest = std::max({slowest, length, kGdxFrame});
    }
  }
  if (!continues || (slowest == 0 && last_end == 0)) {
    return std::nullopt;
  }
  const double unit = slowest > 0 ? slowest : 1;
  const double repeats =
      std::max(std::min<double>(std::ceil(1 / unit), kMostRepeats), std::ceil(last_end / unit));
  return round_period(unit * repeats);
}

}  // namespace

Cycle read_cycle(const Value& root, Emitter& emitter) {
  const Value count = root.need("Count");
  const auto most = static_cast<int>(std::max(count.need("max").number(), 0.0));
  emitter.max_particles = most;
  emitter.rate = read_rate(root.need("Emission"));
  emitter.life = read_times(root.need("Life"));
  emitter.start_age = read_times(root["Life Offset"]);
  read_spawn_shape(root, emitter);
  return {root, read_seconds(root["Delay"]), read_seconds(root.need("Duration")),
          root.need("Options")["continuous"].flag(),
          std::clamp(static_cast<int>(count.need("min").number()), 0, most)};
}

std::optional<double> lay_out_cycles(const std::vector<Cycle>& cycles,
                                     std::vector<Emitter>& emitters) {
  const std::optional<double> period = common_period(cycles, emitters);
  for (size_t i = 0; i < cycles.size(); ++i) {
    const Cycle& cycle = cycles[i];
    if (!cycle.continuous) {
      play_once(cycle, emitters[i]);
      if (period) {
        cycle.root["Options"]["continuous"].warn(
            "is false, but another emitter makes the scene a loop, so this one plays in each lap");
      }
    } else if (pulses(cycle, emitters[i])) {
      play_repeatedly(cycle, *period, emitters[i]);
    } else {
      play_steadily(cycle, emitters[i]);
    }
  }
  return period;
}

}  // namespace pfx::importers
