// Completion for bash: completion.bash, after tables made from the same data as the parser.
#include <fmt/core.h>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace pfx {

std::string_view cli_file(std::string_view path);

namespace {

/// The words that an option takes, or a kind of value in angle brackets.
std::string completions_of(const Option& option) {
  const std::string& value = option.names.starts_with('-') ? option.value_name : option.names;
  if (!option.items.empty()) {
    return join(option.items, " ");
  }
  if (value == "SCENE") {
    return "<scene>";
  }
  if (!option.names.starts_with('-') || value == "OUT" || value == "FILE" || value == "DIR" ||
      value == "PATH") {
    return "<file>";
  }
  return join(option.choices(), " ");
}

std::string bash_entry(const std::string& key, const std::string& words) {
  return fmt::format("  [{}]={}\n", shell_word(key), shell_word(words));
}

std::string bash_completion() {
  std::string options;
  std::string values;
  for (const Command& command : all_commands()) {
    std::vector<std::string> names{"--help"};
    for (const Option& option : command.options) {
      if (!option.names.starts_with('-')) {
        values += bash_entry(command.name, completions_of(option));
        continue;
      }
      for (const std::string_view name : split(option.names, ',')) {
        names.emplace_back(name);
        if (!std::holds_alternative<bool*>(option.target)) {
          values += bash_entry(command.name + " " + names.back(), completions_of(option));
        }
      }
    }
    options += bash_entry(command.name, join(names, " "));
  }
  return fmt::format(
      "{}\ndeclare -gA _pfxrender_options=(\n{})\ndeclare -gA _pfxrender_values=(\n{})\n",
      cli_file("completion.bash"), options, values);
}

}  // namespace

Command completion_command() {
  const auto shell = std::make_shared<Argument>();
  return {"completion",
          "Print the script that completes commands and options in a shell",
          {"source <(pfxrender completion bash)"},
          {{"SHELL", "", "bash", shell.get(), true, {}, {"bash"}}},
          [shell](const Invocation&) {
            if (*shell != "bash") {
              throw Error(Failure::input, "there is completion for bash, not '" + **shell + "'");
            }
            print_result(bash_completion());
            return 0;
          }};
}

}  // namespace pfx
