#pragma once

#include "image/image.hpp"

namespace pfx {

/// Gives pixels with no alpha the mean colour of their filled neighbours, ring by ring, up to
/// `distance` pixels from what is visible. Alpha is unchanged. Filtering a straight-alpha image
/// mixes in those hidden colours, and black ones would leave a dark fringe.
template <class T>
void spread_color(Image<T>& image, int distance);

}  // namespace pfx
