// A command as plain data, from which the parser and the help are made.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace pfx {

using Argument = std::optional<std::string>;

struct Option {
  std::string names;       ///< "-o,--output", or "SCENE" for a positional one
  std::string value_name;  ///< "N", or choices as "fast|small"
  std::string help;
  std::variant<bool*, Argument*, std::vector<std::string>*> target;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  /// Their targets are owned by `run`.
  std::vector<Option> options;
  /// Returns the exit code, or throws an Error.
  std::function<int()> run;
};

/// In the order in which the help lists them.
std::vector<Command> all_commands();

/// Parses the arguments after the program's name and runs the command. Returns the exit code.
int run_command_line(std::vector<std::string> arguments);

}  // namespace pfx
