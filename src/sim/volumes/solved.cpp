#include <fmt/core.h>

#include <cmath>

#include "base/memory.hpp"
#include "gas/history.hpp"
#include "gas/solver.hpp"
#include "sim/volumes/bodies.hpp"
#include "sim/volumes/sources.hpp"
#include "sim/volumes/volume_run.hpp"
#include "sim/volumes/weather.hpp"

namespace pfx {
namespace {

std::string describe_grid(const VolumeBox& box) {
  // A thin box is mostly its border, which takes memory too.
  const Vec3 held = Vec3(box.cells) + Vec3(1, 1, box.is_flat() ? 0 : 1) * 2.0;
  return fmt::format("volume '{}' ({}x{}x{}, about {:.0f} MB)", box.instance->name, box.cells.x,
                     box.cells.y, box.cells.z,
                     std::ceil(held.x * held.y * held.z * kBytesPerCell / 1e6));
}

class SolvedVolume : public VolumeRun {
 public:
  SolvedVolume(const World& world, const Instance<Volume>& volume, const SimSettings& settings,
               bool has_riders, const std::function<Feeder()>& make_feeder)
      : box_(world, volume, settings.solving), weather_(box_), obstacles_(find_obstacles(box_)) {
    const Volume& spec = *volume.spec;
    enforce(settings.limits, &Limits::cells, cell_count(), "'resolution' in " + describe_grid(box_),
            spec.origin.of("resolution"));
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
                  .tick_rate = box_.tick_rate,
                  .first_tick = static_cast<int64_t>(std::floor(begin * box_.tick_rate)) - 1,
                  .loop_ticks = std::llround(world.cycle() * box_.tick_rate),
                  .looped_from = looped_from(world),
                  .make_inputs = [this, make_feeder] { return inputs_from(make_feeder()); },
                  .has_riders = has_riders},
        HistoryOptions{.jobs = settings.jobs,
                       .store = options.store ? options.store : std::make_shared<GasStore>(),
                       .keeps_frames = options.keeps_frames,
                       .on_tick = [settings, stage = "solving " + volume.name](double done) {
                         settings.cancellation.check();
                         settings.on_progress({stage, done, true});
                       }});
  }

  void sample(double time, VolumeState& state) override {
    state.gas = while_making(describe_grid(box_), [&] { return history_->frame(time); });
    state.grid = box_.grid;
  }

  void sample_flow(double time, VolumeState& state) override {
    state.gas = while_making(describe_grid(box_), [&] { return history_->flow(time); });
    state.grid = box_.grid;
  }

  void expect(const std::vector<double>& times) override { history_->expect(times); }
  void rest() override { history_->rest(); }

  [[nodiscard]] double fed_until(const std::vector<double>& emitter_ends) const override {
    double end = 0;
    for (const BoundSource& source : sources_) {
      end = std::max(end, std::min(source.end(),
                                   source.emitter() < 0 ? kNever : emitter_ends[source.emitter()]));
    }
    return end;
  }

  [[nodiscard]] double cell_count() const final {
    return static_cast<double>(box_.cells.x) * box_.cells.y * box_.cells.z;
  }

 private:
  [[nodiscard]] std::optional<int64_t> looped_from(const World& world) const {
    if (!world.looped()) {
      return std::nullopt;
    }
    return static_cast<int64_t>(std::ceil((world.looped()->start - kInstant) * box_.tick_rate));
  }

  [[nodiscard]] GasInputs inputs_from(const Feeder& feeder) const {
    return [this, feeder](int64_t tick) {
      const double time = static_cast<double>(tick + 1) / box_.tick_rate;
      GasInput input;
      weather_.describe(time - 0.5 / box_.tick_rate, input);
      for (const Instance<Object>* object : obstacles_) {
        add_obstacle(box_, *object, time - 0.5 / box_.tick_rate, input.obstacles);
      }
      std::optional<Snapshot> fed;
      const auto particles = [&](size_t emitter) -> const Particles& {
        if (!fed) {
          // A loop's particles repeat, and are only steady from time 0 on.
          fed = feeder(box_.world->period() > 0 ? box_.world->local_time(0, time) : time);
        }
        return fed->emitters[emitter];
      };
      for (const BoundSource& source : sources_) {
        source.add_stamps(time, particles, input.stamps);
      }
      return input;
    };
  }

  VolumeBox box_;
  Weather weather_;
  std::vector<const Instance<Object>*> obstacles_;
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
