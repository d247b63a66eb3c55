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

/// For each volume a byte: 0, or one more than the number of an open side that its gas has reached.
std::string sides_reached(const Snapshot& snapshot);

/// Warns, once for each volume, of the first frame in which its gas has reached an open side.
class SideWatch {
 public:
  /// Frames may come in any order.
  void look(const World& world, std::string_view sides, int frame);
  void report(Diagnostics& warnings) const;

 private:
  struct Sighting {
    const Volume* spec;
    int frame;
    Diagnostic warning;
  };
  std::vector<Sighting> first_;
};

}  // namespace pfx
