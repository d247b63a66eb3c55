#include <fmt/core.h>

#include <cmath>

#include "base/memory.hpp"
#include "gas/history.hpp"
#include "gas/solver.hpp"
#include "sim/volumes/bodies.hpp"
#include "sim/volumes/smoke_color.hpp"
#include "sim/volumes/sources.hpp"
#include "sim/volumes/volume_run.hpp"
#include "sim/volumes/weather.hpp"

namespace pfx {
namespace {

/// In seconds: how long the camera is followed while the duration is not yet known.
constexpr double kUsualEnd = 10;

std::string describe_grid(const VolumeBox& box) {
  return box.has_walls ? fmt::format("volume '{}' ({}x{}x{})", box.instance->name, box.cells.x,
                                     box.cells.y, box.cells.z)
                       : fmt::format("volume '{}'", box.instance->name);
}

/// Refuses a gas that has grown past the limit. What tiles hold outside a box does not count.
std::function<void(double)> cell_guard(const VolumeBox& box, const Limits& limits) {
  const double most = box.has_walls ? CellBox{glm::ivec3(0), box.cells}.count() *
                                          std::pow(box.upres, box.is_flat() ? 2 : 3)
                                    : HUGE_VAL;
  return [limits, most, where = box.spec().origin.of(box.upres > 1 ? "upres" : "resolution"),
          cause = fmt::format("the gas of {}, at this 'resolution'{},", describe_grid(box),
                              box.upres > 1 ? " and 'upres'" : "")](double count) {
    enforce(limits, &Limits::cells, std::min(count, most), cause, where);
  };
}

class SolvedVolume : public VolumeRun {
 public:
  SolvedVolume(const World& world, const Instance<Volume>& volume, const SimSettings& settings,
               bool has_riders, const std::function<Feeder()>& make_feeder)
      : box_(world, volume, settings.solving),
        weather_(box_),
        obstacles_(find_obstacles(box_)),
        jobs_(settings.jobs) {
    const Volume& spec = *volume.spec;
    enforce(settings.limits, &Limits::cells, CellBox{glm::ivec3(0), box_.cells}.count(),
            "'resolution' in " + describe_grid(box_), spec.origin.of("resolution"));
    const bool has_endless_source = std::ranges::any_of(
        spec.sources, [](const VolumeSource& source) { return !source.duration; });
    const bool warms_up =
        world.period() > 0 || (world.scene().prewarm.automatic && has_endless_source);
    double begin = warms_up ? -spec.warm_up : 0;
    for (const VolumeSource& source : spec.sources) {
      const double start = sources_.emplace_back(box_, source).start();
      begin = world.period() > 0 ? begin : std::min(begin, start);
    }
    enforce(settings.limits, &Limits::ticks, (settings.end.value_or(0) - begin) * box_.tick_rate,
            fmt::format("volume '{}'", volume.name), spec.origin.where);
    const SolveOptions& options = settings.solving;
    history_.emplace(
        GasScript{.settings = gas_settings(box_),
                  .tick_rate = box_.tick_rate / pace(),
                  .first_tick = static_cast<int64_t>(std::floor(begin * box_.tick_rate)) - 1,
                  .loop_ticks = std::llround(world.cycle() * box_.tick_rate),
                  .looped_from = looped_from(world),
                  .make_inputs = [this, make_feeder] { return inputs_from(make_feeder()); },
                  .has_riders = has_riders},
        HistoryOptions{
            .solving = {settings.jobs, gas_views(box_, options, settings.end.value_or(kUsualEnd)),
                        cell_guard(box_, settings.limits)},
            .store = options.store ? options.store : std::make_shared<GasStore>(),
            .keeps_frames = options.keeps_frames,
            .on_tick = [settings, stage = "solving " + volume.name](double done) {
              settings.cancellation.check();
              settings.on_progress({stage, done, true});
            }});
  }

  void sample(double time, VolumeState& state) override {
    state.gas = while_making(describe_grid(box_),
                             [&] { return sped_up(history_->frame(time * pace()), pace()); });
    if (!state.gas->age.values.empty()) {
      state.gas = std::make_shared<GasFrame>(
          with_final_colors(*state.gas, box_.spec(), box_.local_time(time), jobs_));
    }
    state.grid = box_.grid * finer_cells(box_.upres, box_.is_flat());
  }

  void sample_flow(double time, VolumeState& state) override {
    state.gas = while_making(describe_grid(box_),
                             [&] { return sped_up(history_->flow(time * pace()), pace()); });
    state.grid = box_.grid;
  }

  void expect(const std::vector<double>& times) override {
    std::vector<double> own = times;
    std::ranges::for_each(own, [&](double& time) { time *= pace(); });
    history_->expect(own);
  }
  void rest() override { history_->rest(); }

  [[nodiscard]] double fed_until(const std::vector<double>& emitter_ends) const override {
    double end = 0;
    for (const BoundSource& source : sources_) {
      end = std::max(end, std::min(source.end(),
                                   source.emitter() < 0 ? kNever : emitter_ends[source.emitter()]));
    }
    return end;
  }

 private:
  [[nodiscard]] double pace() const { return box_.spec().pace; }

  [[nodiscard]] std::optional<int64_t> looped_from(const World& world) const {
    if (!world.looped()) {
      return std::nullopt;
    }
    return static_cast<int64_t>(std::ceil((world.looped()->start - kInstant) * box_.tick_rate));
  }

  [[nodiscard]] GasInputs inputs_from(const Feeder& feeder) const {
    return [this, feeder, last = std::optional<Snapshot>()](int64_t tick) mutable {
      const double time = static_cast<double>(tick + 1) / box_.tick_rate;
      GasInput input;
      weather_.describe(time - 0.5 / box_.tick_rate, input);
      for (const Instance<Object>* object : obstacles_) {
        add_obstacle(box_, *object, time - 0.5 / box_.tick_rate, input);
      }
      const std::optional<Snapshot> before = std::exchange(last, std::nullopt);
      const auto particles = [&](size_t emitter) {
        if (!last) {
          // A loop's particles repeat, and are only steady from time 0 on.
          last = feeder(box_.world->period() > 0 ? box_.world->local_time(0, time) : time);
        }
        const bool goes_on = before && before->time < last->time;
        return FedParticles{last->emitters[emitter],
                            goes_on ? &before->emitters[emitter] : nullptr};
      };
      for (const BoundSource& source : sources_) {
        source.add_stamps(time, particles, input.stamps);
      }
      return on_gas_clock(std::move(input), pace());
    };
  }

  VolumeBox box_;
  Weather weather_;
  std::vector<const Instance<Object>*> obstacles_;
  int jobs_;
  std::vector<BoundSource> sources_;
  std::optional<GasHistory> history_;
};

}  // namespace

std::shared_ptr<VolumeRun> solve_volume(const World& world, const Instance<Volume>& volume,
                                        const SimSettings& settings, bool has_riders,
                                        const std::function<Feeder()>& make_feeder) {
  return std::make_shared<SolvedVolume>(world, volume, settings, has_riders, make_feeder);
}

}  // namespace pfx
