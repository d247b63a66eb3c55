#pragma once

#include <vector>

#include "base/file.hpp"

namespace pfx {

/// The files in and below a folder, relative to it and sorted. Hidden files and folders are left
/// out. Throws an input Error.
std::vector<std::string> list_files(const fs::path& folder);

}  // namespace pfx
