#include "pipeline/gas_watch.hpp"

#include <fmt/core.h>

#include "sim/volumes/sight.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {
namespace {

/// How long `duration: auto` waits for a gas after its last source.
double patience_for(const Volume& volume) {
  constexpr double kSeconds = 8;
  constexpr double kFadings = 10;  // smoke is then down to exp(-10)
  return kSeconds + (volume.dissipation > 0 ? std::min(kFadings / volume.dissipation, 50.0) : 0);
}

bool shows_at(VolumeRun& run, const World& world, const Instance<Volume>& volume, double time) {
  VolumeState state{volume.spec, world.local_time(volume.scope, time)};
  run.sample(time, state);
  return is_visible(state);
}

}  // namespace

double end_of_gas(const Simulation& simulation, const World& world,
                  const std::vector<double>& emitter_ends, double step, Diagnostics& warnings) {
  double last = 0;
  for (size_t i = 0; i < world.volumes().size(); ++i) {
    const Instance<Volume>& volume = world.volumes()[i];
    VolumeRun& run = *simulation.volumes()[i];
    const double fed = run.fed_until(emitter_ends);
    if (fed == kNever) {
      throw Error(Failure::input,
                  fmt::format("'duration: auto' needs an end, but volume '{}' has a source with no "
                              "'duration'",
                              volume.name),
                  volume.spec->origin.of("sources"));
    }
    double end = fed;
    for (int steps = 1; !volume.spec->file && shows_at(run, world, volume, end); ++steps) {
      end = fed + steps * step;
      if (end - fed >= patience_for(*volume.spec)) {
        warnings.warning(
            volume.spec->origin.of("dissipation"),
            fmt::format("volume '{}' still shows {:.3g} s after its last source, where "
                        "'duration: auto' ends it; raise its 'dissipation'",
                        volume.name, patience_for(*volume.spec)));
        break;
      }
    }
    run.rest();
    last = std::max(last, end);
  }
  return last;
}

bool has_gas_left(const Simulation& simulation, const World& world, double time) {
  const std::vector emitter_ends(world.emitters().size(), simulation.latest_end());
  bool is_left = false;
  for (size_t i = 0; i < world.volumes().size(); ++i) {
    if (simulation.volumes()[i]->fed_until(emitter_ends) == kNever) {
      return false;
    }
  }
  for (size_t i = 0; i < world.volumes().size() && !is_left; ++i) {
    const Instance<Volume>& volume = world.volumes()[i];
    VolumeRun& run = *simulation.volumes()[i];
    is_left =
        volume.spec->file ? run.fed_until(emitter_ends) > time : shows_at(run, world, volume, time);
    run.rest();
  }
  return is_left;
}

std::string sides_reached(const Snapshot& snapshot) {
  std::string sides;
  for (const VolumeState& volume : snapshot.volumes) {
    sides += static_cast<char>(volume.spec->edge_fade ? 0 : 1 + reached_side(volume).value_or(-1));
  }
  return sides;
}

void SideWatch::look(const World& world, std::string_view sides, int frame) {
  constexpr std::array<std::string_view, 6> kNames{"left", "right", "bottom",
                                                   "top",  "back",  "front"};
  for (size_t i = 0; i < sides.size(); ++i) {
    const Volume* spec = world.volumes().at(i).spec;
    const auto known = std::ranges::find(first_, spec, &Sighting::spec);
    if (sides[i] == 0 || (known != first_.end() && known->frame <= frame)) {
      continue;
    }
    const std::string_view side = kNames.at(sides[i] - 1);
    const char* remedy = spec->file         ? ""  // its size only scales it
                         : side == "bottom" ? "enlarge its 'size', set 'floor: true', or "
                                            : "enlarge its 'size', or ";
    Sighting& first = known != first_.end() ? *known : first_.emplace_back();
    first = {
        spec,
        frame,
        {Severity::warning, spec->origin.of("size"),
         fmt::format("the gas of volume '{}' reaches the {} side of its box by frame {}, and fades "
                     "out there; {}give 'edge_fade' if that is meant",
                     world.volumes()[i].name, side, frame, remedy)}};
  }
}

void SideWatch::report(Diagnostics& warnings) const {
  std::vector<Sighting> sorted = first_;
  std::ranges::sort(sorted, {},
                    [](const Sighting& s) { return std::tie(s.frame, s.warning.message); });
  for (const Sighting& sighting : sorted) {
    warnings.add(sighting.warning);
  }
}

}  // namespace pfx
