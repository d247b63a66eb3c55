#include "base/os/process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <limits>
#include <system_error>
#include <utility>

namespace pfx {
namespace {

/// As the program got it. While a driver starts, another thread swaps `environ` for Mesa's.
char* const* const kEnvironment = environ;

/// Returns an errno value.
int spawn_with(pid_t& pid, std::vector<std::string>& arguments, const std::array<int, 3>& streams) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    argv.push_back(argument.data());
  }
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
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

/// What was written to a file in memory, up to a size.
std::string written_to(int file, off_t most) {
  std::string bytes(std::clamp<off_t>(lseek(file, 0, SEEK_END), 0, most), '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(file, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    done += std::max<ssize_t>(count, 0);
    bytes.resize(count > 0 ? bytes.size() : done);
  }
  return bytes;
}

}  // namespace

// The input is a socket because, unlike a pipe, one can be written without risking SIGPIPE. What
// the program prints goes to files in memory, which never fill up and block it.
ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : output_{memfd_create("output", MFD_CLOEXEC)},
      messages_{memfd_create("messages", MFD_CLOEXEC)} {
  int ends[2] = {-1, -1};
  if (output_.value < 0 || messages_.value < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  input_.value = ends[0];
  const Descriptor theirs{ends[1]};
  if (const int error = spawn_with(pid_, arguments, {theirs.value, output_.value, messages_.value});
      error != 0) {
    throw std::system_error(error, std::generic_category());
  }
}

ChildProcess::~ChildProcess() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    wait_for(pid_);
  }
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = send(input_.value, bytes.data(), bytes.size(), MSG_NOSIGNAL);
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
  shutdown(input_.value, SHUT_WR);
  const int status = wait_for(std::exchange(pid_, -1));
  if (WIFSIGNALED(status)) {
    outcome.failure = fmt::format("signal {}", WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    outcome.failure = fmt::format("exit code {}", WEXITSTATUS(status));
  }
  outcome.output = written_to(output_.value, std::numeric_limits<off_t>::max());
  outcome.messages = written_to(messages_.value, 2000);
  return outcome;
}

}  // namespace pfx
