// All that belongs to the process rather than to a job: its signals and its allocator.
#include <malloc.h>
#include <unistd.h>

#include <csignal>

#include "cli/command.hpp"

namespace {

std::atomic<int> caught_signal = 0;

void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// The first signal cancels the job. A second one, or two seconds without an exit, ends it at once.
void on_interrupt(int signal) {
  if (caught_signal.exchange(signal) != 0) {
    die_by(signal);
  }
  std::signal(SIGALRM, [](int) { die_by(caught_signal); });
  alarm(2);
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // llvmpipe allocates its lists of primitives anew for each frame. This keeps that memory, rather
  // than return it to the system and fault it in again page by page.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a write error like any other
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  int code = 130;
  try {
    code = pfx::run_command_line({argv + 1, argv + argc}, {&caught_signal});
  } catch (const pfx::Cancelled&) {
    // The job has cleared up.
  }
  if (caught_signal != 0) {
    die_by(caught_signal);  // as a shell or a scheduler expects
  }
  return code;
}
