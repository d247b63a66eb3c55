// Which frames become goldens, if a scene does not say.
#pragma once

#include "golden/census.hpp"
#include "render/studio.hpp"

namespace pfx {

/// The middles of the duration's thirds, which avoid the empty first and last frames.
std::vector<int> default_golden_frames(int frame_count);

/// Those, and a frame for each thing that would hardly be missed in them. Of the further frames
/// that would do, one that was chosen earlier is preferred.
std::vector<int> choose_golden_frames(Studio& studio, const Take& take,
                                      const std::vector<ThingSeen>& things,
                                      const std::vector<int>& earlier);

}  // namespace pfx
