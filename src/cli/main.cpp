#include "base/os/signals.hpp"
#include "base/os/system.hpp"
#include "cli/command.hpp"

int main(int argc, char** argv) {
  pfx::os::prepare_process();
  int code = 130;
  try {
    code = pfx::run_command_line({argv + 1, argv + argc}, pfx::os::catch_interrupts());
  } catch (const pfx::Cancelled&) {
    // The job has cleared up.
  }
  pfx::os::pass_on_interrupt();
  return code;
}
