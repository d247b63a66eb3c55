// Rectangles onto pages.
#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

struct PageRules {
  int max_side = 0;
  int border = 0;  ///< left free at the right and the bottom
  bool pot = false;
};

struct Packing {
  struct Place {
    size_t page = 0;
    int x = 0;
    int y = 0;
  };
  std::vector<Place> places;  ///< one for each rectangle
  std::vector<PageSize> pages;
};

/// Fills pages until the rest fits on one, and makes that as small as it can. Every rectangle must
/// fit on a page by itself. None is rotated, since several engines cannot read that.
Packing pack_pages(const std::vector<PageSize>& sizes, const PageRules& rules);

}  // namespace pfx
