// What shows of a gas does not move quite as it flows: it swells, cools and thins out. So the
// motion pass starts from the flow, and is corrected by comparing this frame with the next (Lucas
// and Kanade 1981).
#pragma once

#include "render/volumes/media.hpp"

namespace pfx {

/// `motion` is a picture of GasContent::places, of all the media of `now`.
void track_gas(GasMedia& now, const View& view, GasMedia& next, const View& next_view,
               std::vector<GasBand>& motion, int jobs);

}  // namespace pfx
