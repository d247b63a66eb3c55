#pragma once

#include "base/cancellation.hpp"

namespace pfx::os {

/// From now on, the first interrupt cancels this. A second one, or two seconds without an exit,
/// removes the Transient files and ends the process.
Cancellation catch_interrupts();

/// Ends the process by the interrupt that was caught, if one was, as a shell or a scheduler
/// expects.
void pass_on_interrupt();

}  // namespace pfx::os
