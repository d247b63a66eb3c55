#include "base/process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace pfx {
namespace {

/// As the program got it. While a driver starts, another thread swaps `environ` for Mesa's.
char* const* const kEnvironment = environ;

/// Returns an errno value.
int spawn_with(pid_t& pid, std::vector<std::string>& arguments, int input, int output) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    argv.push_back(argument.data());
  }
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  const int error = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), kEnvironment);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int wait_for(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

// The input is a socket because, unlike a pipe, one can be written without risking SIGPIPE. The
// messages go to a file in memory, which never fills up and blocks the program.
ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : messages_(memfd_create("messages", MFD_CLOEXEC)) {
  int ends[2] = {-1, -1};
  int error = 0;
  if (messages_ < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    error = errno;
  } else {
    input_ = ends[0];
    error = spawn_with(pid_, arguments, ends[1], messages_);
    close(ends[1]);
  }
  if (error != 0) {
    close_descriptors();
    throw std::system_error(error, std::generic_category());
  }
}

ChildProcess::~ChildProcess() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    wait_for(pid_);
  }
  close_descriptors();
}

void ChildProcess::close_descriptors() {
  for (int* descriptor : {&input_, &messages_}) {
    if (*descriptor >= 0) {
      close(std::exchange(*descriptor, -1));
    }
  }
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

ChildProcess::Outcome ChildProcess::wait() {
  Outcome outcome;
  if (pid_ <= 0) {
    return outcome;
  }
  shutdown(input_, SHUT_WR);
  const int status = wait_for(std::exchange(pid_, -1));
  if (WIFSIGNALED(status)) {
    outcome.failure = fmt::format("signal {}", WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    outcome.failure = fmt::format("exit code {}", WEXITSTATUS(status));
  }
  outcome.messages.resize(2000);
  const ssize_t count = pread(messages_, outcome.messages.data(), outcome.messages.size(), 0);
  outcome.messages.resize(count > 0 ? count : 0);
  return outcome;
}

}  // namespace pfx
