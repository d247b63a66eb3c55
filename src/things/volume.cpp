#include <fmt/core.h>

#include "base/text.hpp"
#include "gas/frame.hpp"
#include "scene/track.hpp"
#include "sim/volumes/sight.hpp"
#include "sim/volumes/volume_run.hpp"
#include "things/thing.hpp"

namespace pfx {
namespace {

class VolumeThing : public Thing {
 public:
  VolumeThing(const World& world, size_t index)
      : Thing(fmt::format("volume '{}'", world.volumes()[index].name),
              world.volumes()[index].spec->origin),
        world_(world),
        spec_(*world.volumes()[index].spec),
        index_(index) {}

  /// Around each block of cells that has gas.
  void bound(const Snapshot& snapshot, const VisitSphere& visit) const override {
    constexpr int kBlock = 4;
    const VolumeState& volume = state_in(snapshot);
    const GasField& matter = volume.gas->matter;
    const Transform to_world = volume.to_world();
    const glm::vec2 faintest(0.002F / extinction_of(volume), 0.05F);
    CellBox{glm::ivec3(0), (matter.size + kBlock - 1) / kBlock}.for_each([&](int x, int y, int z) {
      const glm::ivec3 low = glm::ivec3(x, y, z) * kBlock;
      const CellBox block{low, glm::min(low + kBlock, matter.size)};
      bool shows = false;
      block.for_each([&](int i, int j, int k) {
        shows =
            shows || matter.point(i, j, k).x > faintest.x || matter.point(i, j, k).y > faintest.y;
      });
      if (shows) {
        const glm::vec3 middle = matter.corner + glm::vec3(block.low + block.high - 1) / 2.0F;
        visit(snapshot.pose.camera.view * glm::vec4(to_world.point(middle), 1),
              static_cast<float>(kBlock * to_world.scale));
      }
    });
  }

  /// Smoke covers as much as it would if none lay behind any other. Heat counts as white light.
  [[nodiscard]] Tally tally(const Snapshot& snapshot,
                            const TestSphere& /*in_view*/) const override {
    Tally tally;
    if (cost(snapshot) > 0 && is_visible(state_in(snapshot))) {
      const VolumeState& volume = state_in(snapshot);
      const double face = volume.to_world().scale * volume.to_world().scale;
      const double depth = volume.gas->facts.cells.z == 1 ? spec_.depth() : volume.grid.scale;
      const Vec3& sums = volume.gas->facts.sums;
      tally.add(sums.x * extinction_of(volume) * face, {Vec3(sample(spec_.color, volume.time)), 1},
                1);
      if (const double intensity = sample(spec_.fire.intensity, volume.time); intensity > 0) {
        tally.add(sums.y * *spec_.fire.density * depth * face, Color(1), intensity);
      }
    }
    return tally;
  }

  void hide(Snapshot& snapshot) const override {
    snapshot.volumes[index_].gas = std::make_shared<GasFrame>();
  }

  void hash(const Snapshot& snapshot, StateHashes& hashes) const override {
    hashes.gas = hash_gas(*state_in(snapshot).gas, hashes.gas.value_or(0));
  }

  [[nodiscard]] size_t cost(const Snapshot& snapshot) const override {
    const bool has_gas = index_ < snapshot.volumes.size() && state_in(snapshot).gas;
    return has_gas ? state_in(snapshot).gas->matter.values.size() : 0;
  }

  [[nodiscard]] bool is_solved() const override { return true; }

  double end(const EndTrial& trial, Diagnostics& warnings) const override {
    VolumeRun& run = *trial.simulation.gas().all()[index_];
    const double fed = run.fed_until(trial.emitter_ends);
    if (fed == kNever) {
      throw Error(
          Failure::input,
          fmt::format("'duration: auto' needs an end, but {} has a source with no 'duration'",
                      label),
          origin.of("sources"));
    }
    // After ten of its lifetimes, smoke is down to exp(-10).
    const double patience =
        8 + (spec_.dissipation > 0 ? std::min(10 / spec_.dissipation, 50.0) : 0);
    double last = fed;
    for (int steps = 1; !spec_.file && shows_at(run, last); ++steps) {
      last = fed + steps * trial.step;
      if (last - fed >= patience) {
        warnings.warning(origin.of("dissipation"),
                         fmt::format("{} still shows {:.3g} s after its last source, where "
                                     "'duration: auto' ends it; raise its 'dissipation'",
                                     label, patience));
        break;
      }
    }
    run.rest();
    return last;
  }

  /// Where any gas is fed for ever, no take could hold all of it.
  [[nodiscard]] bool outlasts(const EndTrial& trial, double time) const override {
    const std::vector ends(trial.emitter_ends.size(), trial.simulation.latest_end());
    const auto is_endless = [&](const auto& run) { return run->fed_until(ends) == kNever; };
    if (world_.scene().loop || std::ranges::any_of(trial.simulation.gas().all(), is_endless)) {
      return false;
    }
    VolumeRun& run = *trial.simulation.gas().all()[index_];
    const bool is_left = spec_.file ? run.fed_until(ends) > time : shows_at(run, time);
    run.rest();
    return is_left;
  }

  [[nodiscard]] bool gives_light() const override {
    const auto is_on = [](const Key<double>& key) { return key.value != 0; };
    return spec_.file || std::ranges::any_of(spec_.sources, [&](const VolumeSource& source) {
             return std::ranges::any_of(source.heat.keys, is_on) ||
                    std::ranges::any_of(source.fuel.keys, is_on);
           });
  }

  /// A bit for each open side that its gas has reached.
  [[nodiscard]] char symptom(const Snapshot& snapshot) const override {
    return static_cast<char>(spec_.edge_fade ? 0 : reached_sides(state_in(snapshot)));
  }

  [[nodiscard]] Diagnostic explain(char symptom, int frame) const override {
    constexpr std::array kSides{"left", "right", "bottom", "top", "back", "front"};
    std::vector<std::string> sides;
    for (size_t side = 0; side < kSides.size(); ++side) {
      if ((symptom >> side & 1) != 0) {
        sides.emplace_back(kSides[side]);
      }
    }
    const std::string last = sides.back();
    sides.pop_back();
    const char* remedy = spec_.file           ? ""  // its size only scales it
                         : (symptom & 4) != 0 ? "leave out its 'size', set 'floor: true', or "
                                              : "leave out its 'size', or ";
    return {
        Severity::warning, origin.of("size"),
        fmt::format("the gas of {} reaches the {} of its box, first by frame {}, and fades out "
                    "there; {}give 'edge_fade' if that is meant",
                    label,
                    sides.empty() ? last + " side" : join(sides, ", ") + " and " + last + " sides",
                    frame, remedy)};
  }

  std::optional<Diagnostic> review(const Simulation& /*simulation*/, double /*seconds*/,
                                   Diagnostics& /*warnings*/) const override {
    return Diagnostic{
        Severity::warning, world_.scene().origin.of("volumes"),
        fmt::format(
            "no gas is in view in any frame; {}move the camera or let it frame the gas "
            "with 'camera: {{fit: true}}'",
            spec_.file
                ? ""
                : fmt::format(
                      "see that a source gives 'smoke' or 'heat', and lies {}outside objects; or ",
                      spec_.size    ? "within the box and "
                      : spec_.floor ? "above the floor and "
                                    : ""))};
  }

 private:
  [[nodiscard]] const VolumeState& state_in(const Snapshot& snapshot) const {
    return snapshot.volumes[index_];
  }

  bool shows_at(VolumeRun& run, double time) const {
    VolumeState state{&spec_, world_.local_time(world_.volumes()[index_].scope, time)};
    run.sample(time, state);
    return is_visible(state);
  }

  const World& world_;
  const Volume& spec_;
  size_t index_;
};

}  // namespace

void list_volumes(const World& world, std::vector<std::unique_ptr<const Thing>>& things) {
  for (size_t i = 0; i < world.volumes().size(); ++i) {
    things.push_back(std::make_unique<VolumeThing>(world, i));
  }
}

}  // namespace pfx
