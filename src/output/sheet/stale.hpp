#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

/// The files of the pages that an earlier bake of this sheet had beyond the present ones. Ask
/// before the new files are written.
std::vector<fs::path> stale_pages(const Atlas& atlas);

/// Our own engine files for this image that are not among those being written.
std::vector<fs::path> outdated_files(const Atlas& atlas, const std::vector<fs::path>& written);

/// The sheets of their own that have the names of this one's later pages, such as fire-1.png.
std::vector<fs::path> sheets_in_the_way(const Atlas& atlas);

}  // namespace pfx
