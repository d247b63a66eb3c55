#pragma once

#include "scene/emitter.hpp"

namespace pfx {

/// The part of validate() that needs nothing outside the emitter.
void validate_emitter(const Emitter& emitter, Diagnostics& out);
void validate_forces(const std::vector<Force>& forces, Diagnostics& out);

}  // namespace pfx
