#pragma once

#include "pipeline/take.hpp"

namespace pfx {

/// Simulates the take, and warns of what is valid but surely not meant: an emitter that never
/// emits, a pool that starves its rate, nothing in view, nothing to light what needs light.
void advise(const Take& take, Diagnostics& warnings);

/// The part of that which needs no simulation, and concerns every render.
void advise_on_drawing(const Take& take, Diagnostics& warnings);

}  // namespace pfx
