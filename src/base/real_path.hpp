#pragma once

#include "base/file.hpp"

namespace pfx {

/// One spelling for all the ways to name a file, whether it exists or not. A link at the very end
/// is replaced by a write, not followed, so only the folder is resolved.
fs::path real_path(const fs::path& file);

}  // namespace pfx
