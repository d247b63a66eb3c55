// All that belongs to the process rather than to a job: its signals and its allocator.
#include <malloc.h>
#include <semaphore.h>

#include <csignal>
#include <thread>

#include "base/transient.hpp"
#include "cli/command.hpp"

namespace {

std::atomic<int> caught_signal = 0;
sem_t interrupts;  // about all that a handler may touch

void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  caught_signal = signal;
  sem_post(&interrupts);
}

/// The first signal cancels the job. A second one, or two seconds without an exit, ends it at once.
void end_if_stuck() {
  while (sem_wait(&interrupts) != 0) {
  }
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += 2;
  sem_timedwait(&interrupts, &deadline);
  pfx::remove_transients();
  die_by(caught_signal);
}

void handle_signals() {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a write error like any other
  sem_init(&interrupts, 0, 0);
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // as nohup asks
  }
  try {
    std::thread(end_if_stuck).detach();
  } catch (const std::system_error&) {
    return;  // with no thread to spare, the first signal still cancels the job
  }
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // llvmpipe allocates its lists of primitives anew for each frame. This keeps that memory, rather
  // than return it to the system and fault it in again page by page.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
  handle_signals();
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
