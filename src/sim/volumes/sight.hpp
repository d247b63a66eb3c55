// What shows of a gas, judged from its cells alone.
#pragma once

#include "sim/snapshot.hpp"

namespace pfx {

/// A black body's fire is dark below this heat.
constexpr float kDarkestHeat = 0.3F;
/// The default of `edge_fade`.
constexpr double kEdgeFade = 0.08;

/// The optical depth of a cell with a smoke of 1, along a ray. For a plane, that is across its
/// depth.
float extinction_of(const VolumeState& volume);

/// Whether any of it would change a pixel.
bool is_visible(const VolumeState& volume);

/// The open sides at which enough gas is fading out to be seen, as in GasFrame::Facts.
uint32_t reached_sides(const VolumeState& volume);

}  // namespace pfx
