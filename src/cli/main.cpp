#include <csignal>

#include "base/interrupt.hpp"
#include "cli/command.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a write error like any other
  pfx::catch_interrupts();
  int code = 0;
  try {
    code = pfx::run_command_line({argv + 1, argv + argc});
  } catch (const pfx::Interrupted&) {
    code = 130;
  }
  pfx::exit_if_interrupted();
  return code;
}
