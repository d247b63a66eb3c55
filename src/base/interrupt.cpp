#include "base/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace pfx {
namespace {

std::atomic<int> caught_signal = 0;

void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  if (caught_signal.exchange(signal) != 0) {
    die_by(signal);
  }
  std::signal(SIGALRM, [](int) { die_by(caught_signal); });
  alarm(2);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

void check_interrupt() {
  if (caught_signal != 0) {
    throw Interrupted();
  }
}

void exit_if_interrupted() {
  if (caught_signal != 0) {
    die_by(caught_signal);
  }
}

}  // namespace pfx
