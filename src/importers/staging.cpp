#include "importers/staging.hpp"

#include "importers/curves.hpp"

namespace pfx::importers {
namespace {

constexpr double kCloseFit = 0.005;
constexpr double kLongestPeriod = 60;

/// How many times a second each endless source gives birth.
std::vector<double> steady_rates(const std::vector<Emitter>& emitters) {
  std::vector<double> rates;
  for (const Emitter& emitter : emitters) {
    if (emitter.repeat) {
      rates.push_back(1 / *emitter.repeat);
    }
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

/// About one life, so that the repeat does not show, and longer if that fits the rates better.
double choose_period(const std::vector<Emitter>& emitters, const std::vector<double>& rates,
                     double at_least) {
  double shortest = 2;
  for (const Emitter& emitter : emitters) {
    shortest = std::clamp(std::ceil(mean(emitter.life.first())), shortest, 4.0);
  }
  shortest = std::max(shortest, std::min(std::ceil(at_least * 10) / 10, kLongestPeriod / 2));
  const double slowest = 1 / *std::min_element(rates.begin(), rates.end());
  const double longest = std::clamp(slowest + 0.1, 2 * shortest, kLongestPeriod);
  double best = shortest;
  double least_error = HUGE_VAL;
  for (auto tenths = static_cast<int>(10 * shortest);
       tenths <= 10 * longest && least_error > kCloseFit; ++tenths) {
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

void fit_rates(Emitter& emitter, double period, double most) {
  const auto quiet_nudge_for = [&](double count) {
    return count > 0 && std::abs(nudge_for(count) - 1) <= most ? nudge_for(count) : 1;
  };
  if (emitter.repeat) {
    *emitter.repeat /= quiet_nudge_for(period / *emitter.repeat);
  }
  const bool is_cyclic = emitter.repeat && !emitter.rate.constant();
  const double nudge =
      quiet_nudge_for(births_within(emitter.rate, is_cyclic ? *emitter.repeat : period));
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
         (!emitter.bursts.empty() || emitter.rate_over_distance > 0 ||
          (emitter.duration != 0 &&
           std::any_of(emitter.rate.keys.begin(), emitter.rate.keys.end(), positive)));
}

}  // namespace

double round_period(double seconds) {
  return std::max(std::round(seconds * 10), 1.0) / 10;
}

void choose_length(Scene& scene, const Value& root, std::optional<double> period,
                   const LoopWishes& wishes) {
  if (std::none_of(scene.emitters.begin(), scene.emitters.end(), emits)) {
    root.warn("gives birth to no particle that lives");
    return;
  }
  scene.camera.fit = true;
  if (std::vector<double> rates = steady_rates(scene.emitters); !period && !rates.empty()) {
    rates.insert(rates.end(), wishes.rates.begin(), wishes.rates.end());
    period = choose_period(scene.emitters, rates, wishes.shortest);
  }
  scene.loop = period.has_value();
  scene.duration = period ? MaybeAuto{*period} : MaybeAuto{.automatic = true};
  for (Emitter& emitter : scene.emitters) {
    if (period && !emitter.duration) {
      fit_rates(emitter, *period, wishes.quiet_nudge);
    }
  }
}

Scene stage(std::vector<Emitter> emitters, const Value& root, std::optional<double> period) {
  Scene scene;
  scene.dimensions = 2;
  scene.emitters = std::move(emitters);
  choose_length(scene, root, period);
  return scene;
}

}  // namespace pfx::importers
