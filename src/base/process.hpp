#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace pfx {

/// Another program, found on PATH and started without a shell, that reads what it is fed.
/// It is killed if it still runs when this is destroyed.
class ChildProcess {
 public:
  /// Throws std::system_error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has stopped reading.
  [[nodiscard]] bool feed(std::string_view bytes) const;

  struct Outcome {
    std::string failure;   ///< such as "exit code 1"; empty for success
    std::string messages;  ///< the start of what it printed
  };

  /// Ends the input, and waits for the program to exit.
  Outcome wait();

 private:
  void close_descriptors();

  pid_t pid_ = -1;
  int input_ = -1;
  int messages_ = -1;
};

}  // namespace pfx
