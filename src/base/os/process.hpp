#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/os/open_file.hpp"

namespace pfx {

/// Another program, found on PATH and started without a shell, that reads what it is fed.
/// It is killed if it still runs when this is destroyed.
class ChildProcess {
 public:
  /// Throws std::system_error if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has stopped reading.
  [[nodiscard]] bool feed(std::string_view bytes) const;

  struct Outcome {
    std::string failure;  ///< such as "exit code 1"; empty for success
    bool has_crashed = false;
    std::string output;    ///< its standard output
    std::string messages;  ///< the start of its standard error
  };

  /// Ends the input, and waits for the program to exit.
  Outcome wait();

 private:
  [[nodiscard]] Outcome outcome(std::string failure, bool has_crashed) const {
    return {std::move(failure), has_crashed, output_.read(SIZE_MAX), messages_.read(2000)};
  }

  intptr_t process_ = -1;
  os::OpenFile input_;
  os::OpenFile output_;
  os::OpenFile messages_;
};

/// Shows an address in the user's browser, which then outlives this program. False if it cannot.
bool open_in_browser(const std::string& address);

}  // namespace pfx
