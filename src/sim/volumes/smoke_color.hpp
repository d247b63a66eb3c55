#pragma once

#include "gas/frame.hpp"
#include "scene/volume.hpp"

namespace pfx {

/// A solved frame that has a dye, as it is drawn at a time of the volume's keyframes: with each
/// cell's final colour, and its smoke thinned by `color_over_age`.
GasFrame with_final_colors(GasFrame frame, const Volume& spec, double time, int jobs);

}  // namespace pfx
