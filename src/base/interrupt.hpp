// Stopping on SIGINT and SIGTERM by unwinding, so that unfinished files are removed.
#pragma once

namespace pfx {

struct Interrupted {};

/// From now on the first such signal makes check_interrupt() throw. A second one, or two seconds
/// without an exit, ends the process at once.
void catch_interrupts();

void check_interrupt();

/// If a signal was caught, ends the process by it, as a shell or a scheduler expects.
void exit_if_interrupted();

}  // namespace pfx
