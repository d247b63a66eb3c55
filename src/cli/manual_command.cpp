// The man page, made from the same data as the parser.
#include <fmt/core.h>

#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace pfx {

std::string_view cli_file(std::string_view path);

namespace {

/// Text that roff shows as it is, so that it can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string{c};
  }
  return escaped;
}

bool is_positional(const Option& option) {
  return !option.names.starts_with('-');
}

std::string option_heading(const Option& option) {
  if (is_positional(option)) {
    const bool many = std::holds_alternative<std::vector<std::string>*>(option.target);
    return fmt::format(R"(\fI{}\fR{})", roff(option.names), many ? "..." : "");
  }
  std::vector<std::string> names;
  for (const std::string_view name : split(option.names, ',')) {
    names.push_back(fmt::format(R"(\fB{}\fR)", roff(name)));
  }
  return join(names, ", ") +
         (option.value_name.empty() ? "" : fmt::format(R"( \fI{}\fR)", roff(option.value_name)));
}

std::string synopsis(const Command& command) {
  std::string line = fmt::format(R"(\fBpfxrender {}\fR)", command.name);
  bool has_more = false;
  for (const Option& option : command.options) {
    if (is_positional(option)) {
      line += option.required ? " " + option_heading(option) : " [" + option_heading(option) + "]";
    } else if (option.required) {
      line += fmt::format(R"( \fB{}\fR \fI{}\fR)", roff(split(option.names, ',').front()),
                          roff(option.value_name));
    } else {
      has_more = true;
    }
  }
  return line + (has_more ? " [\\fIoptions\\fR]" : "") + "\n";
}

std::string command_section(const Command& command) {
  std::string text =
      fmt::format(".SS {}\n{}.PP\n{}.\n", command.name, synopsis(command), roff(command.summary));
  for (const Option& option : command.options) {
    text += fmt::format(".TP\n{}\n{}.\n", option_heading(option), roff(option.help));
  }
  text += ".PP\n.EX\n";
  for (const std::string& example : command.examples) {
    text += roff(example) + "\n";
  }
  return text + ".EE\n";
}

std::string man_page() {
  std::string synopses;
  std::string sections;
  for (const Command& command : all_commands()) {
    synopses += ".br\n" + synopsis(command);
    sections += command_section(command);
  }
  return fmt::format(fmt::runtime(cli_file("manual.roff")), fmt::arg("version", program_version()),
                     fmt::arg("synopses", trim(synopses)), fmt::arg("commands", trim(sections)));
}

}  // namespace

Command manual_command() {
  return {
      "manual", "Print the man page", {"pfxrender manual | man -l -"}, {}, [](const Invocation&) {
        print_result(man_page());
        return 0;
      }};
}

}  // namespace pfx
