// Where each frame goes, and the pages that result. Laying out sets the atlas's pages, and each
// frame's page and areas.
#pragma once

#include "output/sheet/atlas.hpp"
#include "output/sheet/cell.hpp"

namespace pfx {

/// As given, or else none in a grid. Packed frames get enough for filtering, or for mip levels.
int padding_of(const Atlas& atlas);

/// One page of equal cells, row by row from the top left. An input Error if it is too large.
void lay_out_grid(Atlas& atlas);

/// An input Error if the trimmed frame alone is too large for a page.
void check_fits_page(const Atlas& atlas, const AtlasFrame& frame, const Rect& kept);

/// `cells` holds all frames of all animations, in order. Equal ones share their place.
void lay_out_packed(Atlas& atlas, std::span<const Cell> cells);

/// Of a laid-out atlas, with the full size. They stop before a texel would carry one frame's
/// picture into another, or a cell would be smaller than a block.
int count_mip_levels(const Atlas& atlas, std::span<const Cell> cells);

/// The file of one image of one page. `cells` holds all frames of all animations, in order.
std::string encode_page(const Atlas& atlas, std::span<const Cell> cells, const SheetImage& image,
                        size_t page, int jobs);

}  // namespace pfx
