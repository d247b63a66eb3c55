// One volume through time: solved, or played from files.
#pragma once

#include "sim/program.hpp"
#include "sim/snapshot.hpp"

namespace pfx {

/// Gives the particles that feed a volume at a time. It is quickest if times ascend.
using Feeder = std::function<Snapshot(double time)>;

/// From cells that are so many times as fine to those that they divide.
inline Transform finer_cells(int times, bool is_flat) {
  return {.position = Vec3(1, 1, is_flat ? 0 : 1) * (0.5 / times - 0.5), .scale = 1.0 / times};
}

/// Shared by the copies of a Simulation, which must then be used by one thread at a time.
class VolumeRun {
 public:
  virtual ~VolumeRun() = default;

  /// Sets the state's gas and grid.
  virtual void sample(double time, VolumeState& state) = 0;
  /// The same with a gas that need only have a velocity, or with none.
  virtual void sample_flow(double time, VolumeState& state) { sample(time, state); }

  /// See GasHistory.
  virtual void expect(const std::vector<double>& /*times*/) {}
  virtual void rest() {}

  /// The time after which nothing is added, given when each emitter's particles are gone; kNever if
  /// there is no end.
  [[nodiscard]] virtual double fed_until(const std::vector<double>& emitter_ends) const = 0;
};

/// Throws an input Error if it passes a limit. `has_riders` says whether it carries particles.
std::shared_ptr<VolumeRun> solve_volume(const World& world, const Instance<Volume>& volume,
                                        const SimSettings& settings, bool has_riders,
                                        const std::function<Feeder()>& make_feeder);

std::shared_ptr<VolumeRun> play_volume(const World& world, const Instance<Volume>& volume,
                                       const SimSettings& settings);

}  // namespace pfx
