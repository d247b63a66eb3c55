#pragma once

#include "output/sheet/atlas.hpp"
#include "output/sheet/cell.hpp"

namespace pfx {

/// The PNG of one plane of one page. `cells` holds all frames of all animations, in order.
std::string encode_page(const Atlas& atlas, std::span<const Cell> cells, PlaneKind plane,
                        size_t page, int jobs);

}  // namespace pfx
