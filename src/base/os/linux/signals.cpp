#include "base/os/signals.hpp"

#include <semaphore.h>

#include <csignal>
#include <thread>

#include "base/transient.hpp"

namespace pfx::os {
namespace {

std::atomic<int> caught_signal = 0;
sem_t interrupts;  // about all that a handler may touch

void on_interrupt(int signal) {
  caught_signal = signal;
  sem_post(&interrupts);
}

void end_if_stuck() {
  while (sem_wait(&interrupts) != 0) {
  }
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += 2;
  sem_timedwait(&interrupts, &deadline);
  remove_transients();
  pass_on_interrupt();
}

}  // namespace

Cancellation catch_interrupts() {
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
    // With no thread to spare, the first signal still cancels the job.
  }
  return {&caught_signal};
}

void pass_on_interrupt() {
  if (const int signal = caught_signal; signal != 0) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace pfx::os
