// Curves with few enough keys to edit by hand.
#pragma once

#include "scene/scene.hpp"

namespace pfx::importers {

/// Drops the keys of an emitter's curves that make a difference of under this share of the curve's
/// height. A curve gets another interpolation if it then needs fewer.
void thin_curves(Emitter& emitter, double share);

}  // namespace pfx::importers
