// What must hold for every scene that loads. A breach is a std::logic_error.
#pragma once

#include "pipeline/source.hpp"

namespace pfx {

void expect(bool holds, const std::string& breach);

/// Written as YAML and read again, the scene has the same hash and gives the same text.
void check_round_trip(const SceneSource& source, const Overrides& overrides);

/// Under small limits, its first and last frames hold only finite numbers, and the last is the
/// same with or without the others. Throws an input Error if the scene passes those limits.
void check_simulation(const SceneSource& source, const Overrides& overrides);

}  // namespace pfx
