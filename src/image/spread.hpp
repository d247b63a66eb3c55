#pragma once

#include "image/image.hpp"

namespace pfx {

enum class Spread {
  mean,
  copy,  ///< of one neighbour, so that no new colour arises
};

/// Gives pixels with no alpha the colour of their filled neighbours, ring by ring, up to
/// `distance` pixels from what is visible. Alpha is unchanged. Filtering a straight-alpha image
/// mixes in those hidden colours, and black ones would leave a dark fringe.
template <class T>
void spread_color(Image<T>& image, int distance, Spread how = Spread::mean);

}  // namespace pfx
