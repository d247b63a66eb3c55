// Mesa takes its settings only from the environment, and only while a driver starts.
#pragma once

#include "base/os/system.hpp"

namespace pfx::gl {

/// They silence the messages about devices that cannot be opened and a cache that cannot be
/// written, and give llvmpipe its threads. The user's own values win, except where they would lead
/// `only_software` to a GPU.
os::Environment mesa_settings(int threads, bool only_software);

}  // namespace pfx::gl
