#include "importers/staging.hpp"

#include "importers/curves.hpp"

namespace pfx::importers {
namespace {

/// A larger change is left to the simulation, which says that it makes it.
constexpr double kQuietNudge = 0.01;
constexpr double kLongestPeriod = 60;

/// How many times a second each endless source gives birth.
std::vector<double> steady_rates(const std::vector<Emitter>& emitters) {
  std::vector<double> rates;
  for (const Emitter& emitter : emitters) {
    if (!emitter.duration && emitter.rate.constant() && emitter.rate.first() > 0) {
      rates.push_back(emitter.rate.first());
    }
    for (const Burst& burst : emitter.bursts) {
      if (!emitter.duration && burst.interval && !burst.cycles) {
        rates.push_back(1 / *burst.interval);
      }
    }
  }
  return rates;
}

/// The factor that makes a count of births whole.
double nudge_for(double count) {
  return std::max(std::round(count), 1.0) / count;
}

double quiet_nudge_for(double count) {
  return count > 0 && std::abs(nudge_for(count) - 1) <= kQuietNudge ? nudge_for(count) : 1;
}

/// About one life, so that the repeat does not show, and longer if that fits the rates better.
double choose_period(const std::vector<Emitter>& emitters, const std::vector<double>& rates) {
  double shortest = 2;
  for (const Emitter& emitter : emitters) {
    shortest = std::clamp(std::ceil(mean(emitter.life.first())), shortest, 4.0);
  }
  const double slowest = 1 / *std::min_element(rates.begin(), rates.end());
  const double longest = std::clamp(slowest + 0.1, 2 * shortest, kLongestPeriod);
  double best = shortest;
  double least_error = HUGE_VAL;
  for (auto tenths = static_cast<int>(10 * shortest);
       tenths <= 10 * longest && least_error > kQuietNudge / 2; ++tenths) {
    double error = 0;
    for (const double rate : rates) {
      error = std::max(error, std::abs(nudge_for(rate * tenths / 10) - 1));
    }
    if (error < least_error) {
      least_error = error;
      best = tenths / 10.0;
    }
  }
  return best;
}

double births_within(const Track<double>& rate, double period) {
  double count = 0;
  Key<double> last{0, rate.first()};
  for (const Key<double>& key : rate.keys) {
    count += (key.time - last.time) * (key.value + last.value) / 2;
    last = key;
  }
  return count + (period - last.time) * last.value;
}

void fit_rates(Emitter& emitter, double period) {
  const double nudge = quiet_nudge_for(births_within(emitter.rate, period));
  for (Key<double>& key : emitter.rate.keys) {
    key.value *= nudge;
  }
  for (Burst& burst : emitter.bursts) {
    if (burst.interval && !burst.cycles) {
      *burst.interval /= quiet_nudge_for(period / *burst.interval);
    }
  }
}

bool emits(const Emitter& emitter) {
  const auto positive = [](const Key<double>& key) { return key.value > 0; };
  return emitter.max_particles != 0 && largest(emitter.life) > 0 &&
         (!emitter.bursts.empty() ||
          (emitter.duration != 0 &&
           std::any_of(emitter.rate.keys.begin(), emitter.rate.keys.end(), positive)));
}

}  // namespace

double round_period(double seconds) {
  return std::max(std::round(seconds * 10), 1.0) / 10;
}

Scene stage(std::vector<Emitter> emitters, const Value& root, std::optional<double> period) {
  Scene scene;
  scene.dimensions = 2;
  scene.emitters = std::move(emitters);
  if (std::none_of(scene.emitters.begin(), scene.emitters.end(), emits)) {
    root.warn("gives birth to no particle that lives");
    return scene;
  }
  scene.camera.fit = true;
  if (const std::vector<double> rates = steady_rates(scene.emitters); !period && !rates.empty()) {
    period = choose_period(scene.emitters, rates);
  }
  scene.loop = period.has_value();
  scene.duration = period ? MaybeAuto{*period} : MaybeAuto{.automatic = true};
  for (Emitter& emitter : scene.emitters) {
    if (period && !emitter.duration) {
      fit_rates(emitter, *period);
    }
  }
  return scene;
}

}  // namespace pfx::importers
