#include "sim/volumes/binding.hpp"

#include <fmt/core.h>

namespace pfx {
namespace {

/// Calls visit(emitter, force, volume) for each `gas` force on each emitter.
template <class Visit>
void for_riders(Programs& programs, const World& world, Visit visit) {
  for (size_t emitter = 0; emitter < programs.all.size(); ++emitter) {
    for (BoundForce& force : programs.all[emitter].forces) {
      if (const Instance<Force>& named = force.instance; named.spec->type == ForceType::gas) {
        visit(emitter, force,
              static_cast<size_t>(find_instance(world.volumes(), named.scope, named.spec->volume)));
      }
    }
  }
}

}  // namespace

std::vector<bool> find_feeders(const World& world, const Programs& programs) {
  std::vector<bool> feeds(programs.all.size());
  for (const Instance<Volume>& volume : world.volumes()) {
    for (const VolumeSource& source : volume.spec->sources) {
      if (!source.emitter.empty()) {
        feeds[find_instance(world.emitters(), volume.scope, source.emitter)] = true;
      }
    }
  }
  return programs.with_causes(feeds);
}

GasRuns::GasRuns(Programs& programs, const World& world, const SimSettings& settings,
                 const std::function<Feeder(const SimSettings&)>& make_feeder) {
  const std::vector<bool> feeds = find_feeders(world, programs);
  std::vector<bool> has_riders(world.volumes().size());
  for_riders(programs, world, [&](size_t emitter, const BoundForce& force, size_t volume) {
    if (feeds[emitter]) {
      throw Error(Failure::input,
                  fmt::format("emitter '{}' feeds a volume, so gas cannot carry it too; put the "
                              "'gas' force in the 'forces' of another emitter",
                              world.emitters()[emitter].name),
                  force.instance.spec->origin.where);
    }
    has_riders[volume] = true;
  });
  // With `prewarm: auto`, the particles must be steady for as long as a volume warms up.
  SimSettings feeding = settings;
  for (const Instance<Volume>& volume : world.volumes()) {
    feeding.lead_in = std::max(feeding.lead_in, world.period() > 0 ? 0 : volume.spec->warm_up);
  }
  for (const Instance<Volume>& volume : world.volumes()) {
    runs_.push_back(volume.spec->file
                        ? play_volume(world, volume, settings)
                        : solve_volume(world, volume, settings, has_riders[runs_.size()],
                                       std::bind_front(make_feeder, feeding)));
  }
  for_riders(programs, world, [&](size_t /*emitter*/, BoundForce& force, size_t volume) {
    force.gas = runs_[volume].get();
    force.gas_node = world.volumes()[volume].node;
  });
}

void GasRuns::sample(const World& world, bool with_gas, Snapshot& snapshot) const {
  for (size_t i = 0; i < runs_.size(); ++i) {
    const Instance<Volume>& volume = world.volumes()[i];
    snapshot.volumes.push_back({volume.spec, world.local_time(volume.scope, snapshot.time),
                                world.transform(volume.node, snapshot.time)});
    snapshot.volumes.back().placement = &volume;
    if (with_gas) {
      runs_[i]->sample(snapshot.time, snapshot.volumes.back());
    }
  }
}

void GasRuns::expect(const std::vector<double>& times) const {
  for (const auto& run : runs_) {
    run->expect(times);
  }
}

void GasRuns::rest() const {
  for (const auto& run : runs_) {
    run->rest();
  }
}

}  // namespace pfx
