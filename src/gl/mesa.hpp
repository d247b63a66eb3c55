// Mesa's settings, which it takes only from the environment. The user's own values always win.
#pragma once

namespace pfx::gl {

/// Stops the messages about devices that cannot be opened and a cache that cannot be written.
/// Must come before libEGL is loaded.
void silence_mesa();

/// Must come before the software device is first initialised.
void set_llvmpipe_threads(int threads);

}  // namespace pfx::gl
