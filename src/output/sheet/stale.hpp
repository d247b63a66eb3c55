#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

/// The files of the pages that an earlier bake of this sheet had beyond the present ones. Ask
/// before the new files are written.
std::vector<fs::path> stale_pages(const Atlas& atlas);

}  // namespace pfx
