// Mesa's settings, which it takes only from the environment. The user's own values always win.
#pragma once

namespace pfx::gl {

/// Stops the messages about devices that cannot be opened and a cache that cannot be written.
/// Must come before libEGL is loaded.
void silence_mesa();

/// Must come before the software device is first initialised.
void set_llvmpipe_threads(int threads);

/// llvmpipe allocates its lists of primitives anew for each frame. This makes the C library keep
/// that memory, rather than return it to the system and fault it in again page by page.
void keep_freed_memory();

}  // namespace pfx::gl
