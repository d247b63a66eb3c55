// How volumes and emitters depend on each other: particles feed a gas, and a gas carries particles.
#pragma once

#include "sim/volumes/volume_run.hpp"

namespace pfx {

/// For each emitter, whether it is a volume's source, or an ancestor of one.
std::vector<bool> find_feeders(const World& world, const Programs& programs);

/// The gas of all of a world's volumes. Copies share it.
class GasRuns {
 public:
  GasRuns() = default;
  /// Also gives each `gas` force its volume. `make_feeder` starts a simulation of the feeders
  /// alone. Throws an input Error if a volume passes a limit, or would carry what feeds one.
  GasRuns(Programs& programs, const World& world, const SimSettings& settings,
          const std::function<Feeder(const SimSettings&)>& make_feeder);

  /// One for each volume of the world, in its order.
  [[nodiscard]] const std::vector<std::shared_ptr<VolumeRun>>& all() const { return runs_; }

  /// Adds where each volume is at the snapshot's time and, if asked, its gas.
  void sample(const World& world, bool with_gas, Snapshot& snapshot) const;
  /// Tells them when they will be sampled, and that they no longer will. See GasHistory.
  void expect(const std::vector<double>& times) const;
  void rest() const;

 private:
  std::vector<std::shared_ptr<VolumeRun>> runs_;
};

}  // namespace pfx
