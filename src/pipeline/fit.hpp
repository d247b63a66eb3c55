// Automatic framing. Geometry gives a view that surely holds the particles; trial renders then
// find what is really visible in it, with glow and blur, and close in on that.
#pragma once

#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

enum class Fit { tight, loose };  ///< loose is from geometry alone

/// Gives one framing to all those of a scene's takes that need it, whichever frames are selected.
void fit_takes(Studio& studio, std::vector<Take>& takes, Diagnostics& warnings,
               Fit fit = Fit::tight);

}  // namespace pfx
