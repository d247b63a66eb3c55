// How volumes and emitters depend on each other: particles feed a gas, and a gas carries particles.
#pragma once

#include "sim/volumes/volume_run.hpp"

namespace pfx {

/// For each emitter, whether it is a volume's source, or an ancestor of one.
std::vector<bool> find_feeders(const World& world, const Programs& programs);

/// Makes the programs' volumes, and gives each `gas` force its own. Throws an input Error if a
/// volume passes a limit, or would carry what feeds one.
void bind_volumes(Programs& programs, const World& world, const SimSettings& settings,
                  const std::function<Feeder()>& make_feeder);

}  // namespace pfx
