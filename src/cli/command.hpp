// A command as plain data, from which the parser and the help are made.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/cancellation.hpp"
#include "base/diagnostic.hpp"

namespace pfx {

using Argument = std::optional<std::string>;

struct Option {
  std::string names;       ///< "-o,--output", or "SCENE" for a positional one
  std::string value_name;  ///< "N", or choices as "fast|small"
  std::string help;
  std::variant<bool*, Argument*, std::optional<int>*, std::vector<std::string>*> target;
  bool required = false;
  std::pair<int, int> range{0, 0};  ///< of a whole number
  std::vector<std::string> items;   ///< for completion: of a list, or of a positional one

  /// The words of `value_name`, without placeholders such as N.
  [[nodiscard]] std::vector<std::string> choices() const;
  /// Whether it takes items with commas between them, and more of them if it is given again.
  [[nodiscard]] bool is_list() const { return value_name == "LIST"; }
};

struct Invocation {
  Cancellation cancellation;
  Diagnostics warnings;  ///< about the options, for Job::run()
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  /// Their targets are owned by `run`.
  std::vector<Option> options;
  /// Returns the exit code, or throws an Error.
  std::function<int(const Invocation&)> run;
};

/// In the order in which the help lists them.
std::vector<Command> all_commands();

/// Parses the arguments after the program's name and runs the command. Returns the exit code.
int run_command_line(std::vector<std::string> arguments, const Cancellation& cancellation);

}  // namespace pfx
