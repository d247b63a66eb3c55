#include "base/os/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace pfx {
namespace {

/// As the program got it. While a driver starts, another thread swaps `environ` for Mesa's.
char* const* const kEnvironment = environ;

/// Returns an errno value.
int spawn_with(pid_t& pid, std::vector<std::string> arguments, const std::array<int, 3>& streams,
               short flags = 0) {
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
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  posix_spawn_file_actions_addclosefrom_np(&actions,
                                           STDERR_FILENO + 1);  // such as the editor's socket
  const int error = posix_spawnp(&pid, argv[0], &actions, &attributes, argv.data(), kEnvironment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int wait_for(intptr_t process) {
  int status = 0;
  while (waitpid(static_cast<pid_t>(process), &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

int number_of(const os::OpenFile& file) {
  return static_cast<int>(file.handle());
}

}  // namespace

// The input is a socket because, unlike a pipe, one can be written without risking SIGPIPE. What
// the program prints goes to files in memory, which never fill up and block it.
ChildProcess::ChildProcess(const std::vector<std::string>& arguments)
    : output_(memfd_create("output", MFD_CLOEXEC)),
      messages_(memfd_create("messages", MFD_CLOEXEC)) {
  int ends[2] = {-1, -1};
  if (output_.handle() < 0 || messages_.handle() < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  input_ = os::OpenFile(ends[0]);
  const os::OpenFile theirs(ends[1]);
  pid_t pid = 0;
  if (const int error =
          spawn_with(pid, arguments, {ends[1], number_of(output_), number_of(messages_)});
      error != 0) {
    throw std::system_error(error, std::generic_category());
  }
  process_ = pid;
}

ChildProcess::~ChildProcess() {
  if (process_ > 0) {
    kill(static_cast<pid_t>(process_), SIGKILL);
    wait_for(process_);
  }
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = send(number_of(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

ChildProcess::Outcome ChildProcess::wait() {
  if (process_ <= 0) {
    return {};
  }
  shutdown(number_of(input_), SHUT_WR);
  const int status = wait_for(std::exchange(process_, -1));
  if (WIFSIGNALED(status)) {
    return outcome(fmt::format("signal {}", WTERMSIG(status)), true);
  }
  return outcome(status != 0 ? fmt::format("exit code {}", WEXITSTATUS(status)) : "", false);
}

// In a session of its own, or Ctrl-C here would close all of the user's tabs.
bool open_in_browser(const std::string& address) {
  const os::OpenFile nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  const int quiet = number_of(nothing);
  pid_t pid = 0;
  return spawn_with(pid, {"xdg-open", address}, {quiet, quiet, quiet}, POSIX_SPAWN_SETSID) == 0;
}

}  // namespace pfx
