// Mesa takes its settings only from the environment, and only while a driver starts.
#pragma once

#include "base/os/linux/environment.hpp"

namespace pfx::gl {

/// They silence the messages about devices that cannot be opened and a cache that cannot be
/// written, and give llvmpipe its threads. The user's own values win, except where they would lead
/// `only_software` to a GPU.
os::Environment mesa_settings(int threads, bool only_software);

/// The folder of the software driver that the Linux archives bring, if this program is from one.
const std::optional<fs::path>& bundled_mesa();
/// Whether the LLVM of the other Mesa, the system's or the bundled one, has been loaded. A second
/// copy would abort the process.
bool has_other_llvm(bool is_bundled);
/// They keep the bundled driver to its own files and cache, whatever the user has set for theirs.
os::Environment bundled_mesa_settings(int threads);

}  // namespace pfx::gl
