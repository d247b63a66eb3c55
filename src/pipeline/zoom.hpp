// `fit: each_frame`: a framing for every frame, within that of the whole take.
#pragma once

#include "pipeline/take.hpp"
#include "render/studio.hpp"

namespace pfx {

/// For a take that is fitted. They are the same whichever frames are selected.
std::vector<Framing> find_close_ups(Studio& studio, const Take& take);

}  // namespace pfx
