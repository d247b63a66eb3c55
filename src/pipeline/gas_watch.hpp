// When a take's gas is gone, and whether it stays in its box.
#pragma once

#include "sim/simulation.hpp"

namespace pfx {

/// When the last gas has gone from sight, to within `step` seconds, given when each emitter's
/// particles are gone. Throws an input Error if a source never stops, and warns if smoke lingers.
double end_of_gas(const Simulation& simulation, const World& world,
                  const std::vector<double>& emitter_ends, double step, Diagnostics& warnings);

/// Whether all sources stop at some time, and yet gas shows at this one.
bool has_gas_left(const Simulation& simulation, const World& world, double time);

/// Warns, once for each volume, of gas that has reached an open side.
class SideWatch {
 public:
  void look(const World& world, const Snapshot& snapshot, int frame);
  void report(Diagnostics& warnings) const;
  /// Those in which it found something.
  [[nodiscard]] const std::vector<int>& frames() const { return frames_; }

 private:
  std::vector<int> frames_;
  std::vector<const Volume*> warned_;
  std::vector<Diagnostic> found_;
};

}  // namespace pfx
